// The scoreboard. With more players the rows shrink, then spread over more tables, and finally the
// rest are only counted. The player's own row always shows.
#pragma once

#include "client/view/hud/hud_context.h"

void scoreboard_draw(const HudContext *hud, Rect place);
