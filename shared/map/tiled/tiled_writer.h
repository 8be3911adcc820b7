// The Tiled writer's state, and the JSON of layers, objects and properties.
#pragma once

#include "shared/base/file.h"
#include "shared/base/json.h"
#include "shared/base/path.h"
#include "shared/map/map.h"

// Classic tile sheets are 16 tiles of this many pixels each way.
enum { WRITTEN_TILE_PIXELS = 64, PIXELS_PER_UNIT = WRITTEN_TILE_PIXELS / TILE_SIZE };

#define WRITTEN_FLIP_X 0x80000000U
#define WRITTEN_FLIP_Y 0x40000000U
#define WRITTEN_SWAP_XY 0x20000000U

typedef enum { TILESET_GRID, TILESET_WHOLE_IMAGE, TILESET_KIND_COUNT } TilesetKind;

typedef struct {
    char path[PATH_SIZE];
    Bytes bytes;
} OutputFile;

typedef LIST(OutputFile) OutputFiles;

typedef struct {
    const Map *map;
    const char *path;
    OutputFiles files; // kept until all are known
    cJSON *layers, *tilesets;
    int32_t layer_count, object_count;
    uint32_t gid_count;
    uint32_t first_gids[DESIGN_MAX_IMAGES][TILESET_KIND_COUNT]; // 0 until the tileset is written
    bool is_missing[DESIGN_MAX_IMAGES];
    bool is_any_missing;
    int32_t gradients, quads_left_out;
} TiledWriter;

// Appends a layer with the name, offset, parallax and tint of `style`.
cJSON *tiled_write_layer(TiledWriter *writer, const char *type, const DesignLayer *style);
// Appends an object. `box` is in world units.
cJSON *tiled_write_object(TiledWriter *writer, cJSON *objects, DesignBox box, double degrees);

// Gives a map, layer or object a custom property, which takes over `value`.
void tiled_write_property(cJSON *holder, const char *name, const char *type, cJSON *value);

// A colour as it is when the envelope starts.
DesignColour tiled_write_tint(const Design *design, DesignColour colour, EnvelopeUse use);
