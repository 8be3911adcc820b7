// A race's lap timer, with a split time for each waypoint.
#pragma once

#include "client/view/hud/hud_context.h"

void split_timer_draw(const HudContext *hud, Rect place);
