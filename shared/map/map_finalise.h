// The last step in making a map.
#pragma once

#include "shared/map/map.h"

// Sorts the marks and derives the machines and `has_freeze`. Call it once tiles, pickups, marks and
// settings are in.
void map_finalise(Map *map);
