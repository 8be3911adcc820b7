// /match/stop and /match/quit: the question before the player's own server stops under others.
#pragma once

#include "client/screens/page_stack.h"

extern const Page STOP_PAGE, QUIT_PAGE;

// How many people at other screens would be disconnected if the player left.
int32_t stop_page_people_affected(const MatchInfo *match);

// Adds APP_LEAVE or APP_QUIT, or first opens the question.
void stop_page_leave(const PageContext *context, AppActionKind kind);
