// Writes classic maps as large as the community's largest, or as the limits allow.
#pragma once

#include "shared/base/error.h"

typedef struct {
    int32_t width, height;      // of the game layer and of every design layer
    int32_t layers;             // of design tiles
    int32_t changes_per_1000;   // cells of a design layer that differ from the one before
    int32_t images, image_side; // embedded, and each used by a tile layer and a quad
} LargeMap;

// The game layer is a closed room with a floor, a spawn, a start and a finish.
bool large_map_write(const LargeMap *map, const char *path, Error *error);
