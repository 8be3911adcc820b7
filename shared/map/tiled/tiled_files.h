// Reading the tilesets, templates and images that a Tiled map refers to, within limits on their
// sum.
#pragma once

#include "shared/base/json.h"
#include "shared/map/map.h"
#include "shared/map/map_files.h"

typedef struct {
    char *relative; // as in ResolvedFile
    cJSON *root;
    int32_t values; // how many it holds
} TiledFile;

typedef struct {
    MapFiles folder;
    size_t json_bytes_left, image_bytes_left;
    int32_t values_left;
    LIST(TiledFile) files;
} TiledFiles;

void tiled_files_release(TiledFiles *files);

// `from` and `reference` are as for map_files_find, and `advice` as for tiled_parse. A file is read
// only once, and lasts as long as `files`. The error does not name the reference.
bool tiled_load_json(TiledFiles *files, const char *from, const char *reference, const char *advice,
                     TiledFile *file, Error *error);

// Adds the "image" of `holder`, a tileset, tile or layer, to the map's design, unless it is there.
// `tiles` gives margin, spacing and tile offset, and the tile size if it is cut into tiles; with no
// size it is one tile. A missing file is listed as unsupported and gives DESIGN_NONE.
bool tiled_load_image(TiledFiles *files, const char *from, const cJSON *holder, DesignImage tiles,
                      Map *map, int32_t *index, Error *error);
