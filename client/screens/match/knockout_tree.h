// A knockout on the bracket page: its matches, joined by lines.
#pragma once

#include "client/screens/page.h"

void knockout_tree_run(const PageContext *context, Rect area);
