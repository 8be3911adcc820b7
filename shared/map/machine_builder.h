// Works out a map's machines from its marks, tiles and pickups.
#pragma once

#include "shared/map/map.h"

// Replaces `map->machines`. What passes a limit is listed as unsupported.
void machines_build(Map *map);
