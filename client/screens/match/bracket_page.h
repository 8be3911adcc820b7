// The bracket's page, and the menus' button for a tournament.
#pragma once

#include "client/screens/page_stack.h"

extern const Page BRACKET_PAGE;

// For a button that leads to the bracket if there is a tournament, or else an admin to the set-up.
bool tournament_button_shows(const PageContext *context);
void tournament_button_press(const PageContext *context);
