// The player's team, whose view this is or what the dummy does, and whether a demo is being
// recorded.
#pragma once

#include "client/view/hud/hud_context.h"

void status_bar_draw(const HudContext *hud, Rect place);
