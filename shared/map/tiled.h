// Tiled's JSON maps.
#pragma once

#include "map/map.h"

#include "base/json.h"

// The newest value of the map property "hookline" that this build reads.
enum { TILED_FORMAT_VERSION = 1 };

// An error names the layer and the place, but not the file.
Map *tiled_read(const cJSON *root, const char *name, Error *error);
