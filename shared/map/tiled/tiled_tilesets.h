// What the tile numbers of a Tiled map stand for, in the game and on the screen.
#pragma once

#include "shared/map/placeable.h"
#include "shared/map/tiled/tiled_data.h"
#include "shared/map/tiled/tiled_files.h"

enum { TILED_MAX_TILESETS = 256, TILED_MAX_GID = 1 << 20 };

typedef struct {
    const cJSON *json;
    const char *name;
    const char *file; // its `location`; "" if it is embedded in the map
    int32_t first_gid;
    DesignImage tiles;  // how its image is cut
    DesignPoint anchor; // where in a tile object its position lies, from 0 to 1
    bool is_collection; // each tile has an image of its own
    bool fills_cells;
    bool has_looked_for_image;
    int32_t image; // of a tileset that is no collection, once looked for
} Tileset;

typedef struct {
    Tileset *tileset;  // NULL if none has this number
    const cJSON *json; // NULL if the tileset says nothing of this tile
    Placeable placeable;
    DesignCell cell; // see tilesets_prepare_cell
    bool is_prepared, is_noted;
} TiledTile;

// Zero it, then read into it.
typedef struct {
    bool is_format_1; // the map is; set it before reading
    Tileset sets[TILED_MAX_TILESETS];
    int32_t count;
    LIST(TiledTile) tiles; // by number; the first stands for every number that no tileset has
} Tilesets;

bool tilesets_read(Tilesets *tilesets, const cJSON *root, TiledFiles *files, Map *map,
                   Error *error);
void tilesets_release(Tilesets *tilesets);

// Whether the type is one that format 2 added to every mode. A map in format 1 may use those
// everyday words for scenery of its own.
bool tilesets_type_is_too_new(const Tilesets *tilesets, const char *type);

static inline TiledTile *tilesets_find(const Tilesets *tilesets, uint32_t gid) {
    const uint32_t number = gid & GID_MASK;
    return &tilesets->tiles.items[number < (uint32_t)tilesets->tiles.count ? number : 0];
}

static inline bool tiled_tile_is_animated(const TiledTile *tile) {
    return cJSON_GetArrayItem(json_get(tile->json, "animation"), 0) != NULL;
}

// Loads the tile's image and fills in its `cell`, which stays empty, and is listed as unsupported,
// if there is nothing to draw. Images that no design layer uses are never read.
bool tilesets_prepare_cell(const Tilesets *tilesets, uint32_t gid, TiledFiles *files, Map *map,
                           Error *error);

// Lists a tile as unsupported, the first time only. `why` follows its name.
void tilesets_note(const Tilesets *tilesets, uint32_t gid, const char *why, Map *map);

// The same, for a tile in the wrong layer. If its type looks misspelt, the note gives the nearest.
void tilesets_note_type(const Tilesets *tilesets, uint32_t gid, const char *why,
                        const TiledFiles *files, Map *map);
