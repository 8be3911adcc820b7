// Finds a map's caves and tunnels from its tiles: the open space between thick rock. Floating
// islands make none. The map is examined in blocks, each when it is first asked about.
#pragma once

#include "shared/map/map.h"

typedef struct CaveMask CaveMask;

// The map is borrowed until the mask is destroyed.
CaveMask *cave_mask_create(const Map *map);
void cave_mask_destroy(CaveMask *mask);

// Roughly how far inside a cave a tile's top left corner is, in units. It is negative outside, and
// stops changing a few tiles from the edge.
float cave_mask_depth(CaveMask *mask, int32_t column, int32_t row);
