// The tournament's pages.
#pragma once

#include "client/screens/page_stack.h"

extern const Page BRACKET_PAGE, TOURNAMENT_SETUP_PAGE, TOURNAMENT_CORRECTIONS_PAGE;

// For a button that leads to the bracket if there is a tournament, or else an admin to the set-up.
bool tournament_button_shows(const PageContext *context);
void tournament_button_press(const PageContext *context);
