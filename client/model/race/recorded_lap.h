// The lap timer of the player whom a demo follows, for the split overlay.
#pragma once

#include "client/model/race/lap_timer.h"
#include "client/model/world/model.h"
#include "shared/replay/demo/demo_laps.h"

// `lap` is NULL if the demo knows none. A client's demo has waypoints only for its own players.
void recorded_lap_fill_timer(LapTimer *timer, const Model *model, const DemoLap *lap,
                             bool has_waypoints);

// The other way: a live timer's times, as a demo keeps them.
DemoLap recorded_lap_of_timer(const LapTimer *timer, PlayerId player);
