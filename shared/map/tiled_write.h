// Writes a map for Tiled.
#pragma once

#include "map/map.h"

// Writes the map to `path` and its images beside it, each atomically and the map last. The
// result plays the same. What it leaves out is logged.
bool tiled_write(const Map *map, const char *path, Error *error);

// The same for a classic map's file.
bool tiled_write_from_classic(const char *classic_path, const char *tiled_path, Error *error);
