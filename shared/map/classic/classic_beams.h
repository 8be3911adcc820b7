// DDNet's doors and freeze lasers, whose direction and length are in the tiles around them.
#pragma once

#include "shared/map/map.h"

enum { CLASSIC_MAX_BEAMS = 8, CLASSIC_MAX_DOOR_CELLS = 13 };

// A copy of `model` for each length marker beside its cell in `tiles`, which is its layer. Each has
// `degrees`, `range`, `speed` and `starts_short`. Returns how many.
int32_t classic_beams_find(const Map *map, const uint8_t *tiles, Mark model,
                           Mark beams[CLASSIC_MAX_BEAMS]);

// The cells under such a beam, up to the first wall. Returns how many.
int32_t classic_door_cells(const Map *map, const Mark *beam, int32_t cells[CLASSIC_MAX_DOOR_CELLS]);
