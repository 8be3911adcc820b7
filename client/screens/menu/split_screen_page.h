// /split-screen: guests join at this screen, before a match.
#pragma once

#include "client/screens/page_stack.h"

extern const Page SPLIT_SCREEN_PAGE;

// Where that seat's card is, in pixels.
Rect split_screen_page_card(const UiPainter *painter, int32_t seat);

// For a pad that is not the first player's: it may join, or take the first player's place.
void split_screen_page_read_pad(Party *party, const SDL_Event *event);
