// What becomes of a map once it has been read.
#pragma once

#include "shared/map/map.h"

// Reports on it, sends it through its packed form, and plays a moment of each kind of match on it.
// Takes the map over. False if it is NULL or not playable.
bool play_map(Map *map);
