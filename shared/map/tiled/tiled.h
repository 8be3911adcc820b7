// Tiled's maps, in JSON or XML.
#pragma once

#include "shared/map/map.h"
#include "shared/map/map_files.h"

// The newest value of the map property "hookline" that this build reads.
enum { TILED_FORMAT_VERSION = 2 };

// `text` is what the file at `path` holds; tilesets and images are looked for from there. The
// result is playable. An error names the layer and the place, but not the map's file.
Map *tiled_read(Bytes text, const char *path, const char *name, FileVisitor visitor, Error *error);
