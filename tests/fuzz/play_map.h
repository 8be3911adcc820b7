// Exercises a map that a fuzz target has loaded.
#pragma once

#include "shared/map/map.h"

// Checks it, packs and unpacks it, and plays a few steps of each kind of match on it. Takes
// ownership of the map. False if it is NULL or not playable.
bool play_map(Map *map);
