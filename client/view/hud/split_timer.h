// A race's lap timer, with a split time for each waypoint.
#pragma once

#include "client/view/hud/hud_context.h"

void split_timer_draw(const HudContext *hud, Rect place);

// The latest penalty or bonus, for a moment, beside a race's clock.
void time_change_draw(const HudContext *hud, Vec2 left_middle);
