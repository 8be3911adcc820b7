// Checks that the rules can produce a run's start and its arriving players, which a replay takes on
// trust. A file holds nothing from before the start, so this derives what it can from the map, the
// tunings and the positions of the last ticks.
#pragma once

#include "shared/replay/run/run.h"

// Fails, naming what is impossible. It is meant for finished runs on their own map.
bool run_check_start(const Run *run, const Map *map, Error *error);
