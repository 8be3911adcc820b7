// Writes a map for Tiled.
#pragma once

#include "shared/map/map.h"

typedef enum { EXISTING_REFUSED, EXISTING_REPLACED } ExistingFiles;

// Writes the map to `path` and its images beside it, each atomically and the map last. If one of
// those files is refused, none is written. The result plays the same. What it leaves out is logged.
bool tiled_write(const Map *map, const char *path, ExistingFiles existing, Error *error);

// The same for a classic map's file. It never replaces a classic map.
bool tiled_write_from_classic(const char *classic_path, const char *tiled_path,
                              ExistingFiles existing, Error *error);
