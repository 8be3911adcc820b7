// The Tiled reader's state. An infinite map's extent is known only at the end, so
// until then every position is in world units from Tiled's origin, not from the map's corner.
#pragma once

#include "shared/map/tiled/tiled_tilesets.h"

enum { TILED_MAX_OBJECTS = 100000, TILED_MAX_TEMPLATES = 256, TILED_MAX_GROUP_DEPTH = 32 };

// A layer, with what it inherits from the groups around it.
typedef struct {
    const cJSON *json;
    const char *name;
    bool is_visible;
    const cJSON *front; // the property of that name, or NULL
    double offset_x, offset_y;
    double parallax_x, parallax_y;
    double red, green, blue, alpha; // from 0 to 1
    double scale;
} TiledLayer;

typedef struct {
    Placeable placeable;
    double x, y;
    const char *layer;
    int32_t object; // its id, or 0 for a tile
} Placement;

// A rectangle, which may be as small as a point.
typedef struct {
    Mark mark;
    double x, y; // its centre
    double width, height;
    double turn; // clockwise radians
    const char *layer;
    int32_t object;
} MarkedArea;

typedef struct {
    const char *reference; // as the map spells it
    TiledFile file;
    int64_t gid_shift; // from its tile numbers to the map's
} TiledTemplate;

typedef struct {
    Bytes text;
    Map *map; // collects the design and the notes; it gets its grid last
    TiledFiles files;
    Tilesets tilesets;
    LIST(TiledTemplate) templates;
    double units_x, units_y; // to a pixel
    double parallax_origin_x, parallax_origin_y;
    bool is_infinite;
    double width, height; // that the map claims, which means nothing if it is infinite
    int32_t object_count;
    int64_t inherited_values; // that objects have had from their tiles
    LIST(Placement) placements;
    LIST(MarkedArea) areas;
    int64_t race_cells; // of all race layers so far
    struct {
        TiledLayer layer; // its `json` is NULL until it is found
        TileBox box;      // of `tiles`
        TileBox drawn;    // the part with anything in it
        uint8_t *tiles;
    } game;
} TiledReader;
