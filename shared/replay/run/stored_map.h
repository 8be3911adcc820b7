// The copy of a map that is kept beside its runs, so that they still open and verify once the map
// has changed or gone. It is the packed map, compressed.
#pragma once

#include "shared/base/error.h"
#include "shared/map/map.h"

#define STORED_MAP_FILE "map.hlmap"

// Errors name the file.
bool stored_map_save(const Map *map, const char *path, Error *error);
Map *stored_map_load(const char *path, Error *error);
