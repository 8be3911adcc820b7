// Reading the tilesets, templates and images that a Tiled map refers to, within limits on their
// sum.
#pragma once

#include "shared/base/json.h"
#include "shared/map/map.h"
#include "shared/map/map_files.h"

typedef struct {
    char *location; // as in ResolvedFile
    cJSON *root;
    int32_t values; // how many it holds
} TiledFile;

typedef struct {
    MapFiles folder;
    size_t text_bytes_left, image_bytes_left;
    int32_t values_left;
    LIST(TiledFile) files;
    cJSON *types; // see tiled_types_create
} TiledFiles;

// Release it even if this fails.
bool tiled_files_init(TiledFiles *files, const char *map_path, FileVisitor visitor, Error *error);
void tiled_files_release(TiledFiles *files);

// A map, tileset or template, in JSON or XML. The caller deletes the result.
cJSON *tiled_parse(TiledFiles *files, Bytes text, Error *error);

// A tileset or template. `from` and `reference` are as for map_files_find. A file is read only
// once, and lasts as long as `files`. The error does not name the reference.
bool tiled_load_file(TiledFiles *files, const char *from, const char *reference, TiledFile *file,
                     Error *error);

// Adds the "image" of `holder`, a tileset, tile or layer, to the map's design, unless it is there.
// `tiles` gives margin, spacing and tile offset, and the tile size if it is cut into tiles; with no
// size it is one tile. A missing file is listed as unsupported and gives DESIGN_NONE.
bool tiled_load_image(TiledFiles *files, const char *from, const cJSON *holder, DesignImage tiles,
                      Map *map, int32_t *index, Error *error);
