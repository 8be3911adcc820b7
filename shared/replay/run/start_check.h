// Whether the rules can give what a run takes for granted: its start, and the players who arrive.
// A file holds nothing from before the start, so this derives what it can from the map, the tunings
// and the positions of the last ticks.
#pragma once

#include "shared/replay/run/run.h"

// Fails, naming what cannot be. It is meant for finished runs on their own map.
bool run_check_start(const Run *run, const Map *map, Error *error);
