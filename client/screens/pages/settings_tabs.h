// What the pages under /settings share.
#pragma once

#include "client/screens/page_stack.h"

// The first members of such a page.
#define SETTINGS_TAB(name) .path = "/settings/" name, .title = "Settings", .size = {860, 600}

// Lays out the tabs at the top of `body`, and cuts them from it.
void settings_tabs(const PageContext *context, Rect *body);
