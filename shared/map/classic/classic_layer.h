// The layer items of a classic map.
#pragma once

#include "shared/map/classic/classic_file.h"
#include "shared/map/design.h"

typedef enum {
    ROLE_DECORATION,
    ROLE_GAME,
    ROLE_FRONT,
    ROLE_TELE,
    ROLE_SPEEDUP,
    ROLE_SWITCH,
    ROLE_TUNE, // the last that has tiles
    ROLE_QUADS,
    ROLE_SOUNDS,
    ROLE_UNKNOWN,
} LayerRole;

typedef struct {
    int32_t index;
    LayerRole role;
    char name[DESIGN_NAME_SIZE]; // its role's, if it has none
    WordSpan item;
    WordSpan group;        // the item of the group that holds it
    bool is_in_game_group; // with the game layer
    int32_t width, height; // if it has tiles; not yet checked
} ClassicLayer;

// In the order of drawing.
typedef LIST(ClassicLayer) ClassicLayers;

// `count` equal cells, from cell number `first` on. It may cross rows.
typedef struct {
    int32_t first, count;
    uint8_t tile, flags;
    const uint8_t *bytes; // of the cell as stored, during the visit
} TileRun;

typedef void TileRunVisitor(TileRun run, void *context);

// Appends the layers of every group. Release `layers->items` with free(), even after a failure.
bool classic_layers_list(const ClassicFile *file, ClassicLayers *layers, Error *error);

// Whether a tile layer's block is missing, or too short for its width and height. DDNet goes on
// without such a layer. It inflates nothing, so a short run-length coded layer is not found out.
bool classic_layer_has_too_few_cells(const ClassicFile *file, const ClassicLayer *layer);

// Visits the cells that are not empty, in a layer whose sides the caller has bounded. Surplus cells
// are ignored. If it fails, some cells may have been visited.
bool classic_layer_visit(ClassicFile *file, const ClassicLayer *layer, TileRunVisitor *visit,
                         void *context, Error *error);

// CELL_FILLED and the flips.
uint8_t classic_cell_flags(uint8_t flags);

// Says in the error which layer it is about, and returns false.
bool classic_layer_fail(const ClassicLayer *layer, Error *error);

const char *classic_role_name(LayerRole role);
