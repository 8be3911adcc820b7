// DDNet's race tiles, as marks.
#pragma once

#include "shared/map/classic/classic_layer.h"
#include "shared/map/map.h"

enum { CLASSIC_TILE_NUMBERS = 256 };

// Start with `map` set, and the rest zeroed. Its walls must be in before any layer is added.
typedef struct {
    Map *map;
    LayerRole role;         // of the layer that is being added
    const uint8_t *tiles;   // its tile numbers, for the tiles that depend on their neighbours
    bool *old_hook_through; // by cell; or NULL
    LIST(Mark) doors;       // with `degrees` and `range`
    bool has_switch_numbers;
} ClassicMarks;

// Ignores a tile that is no mark.
void classic_marks_add_cell(ClassicMarks *marks, TileRun run, int32_t cell);

// Adds what depends on several layers, and releases the reader. Call map_finalise after it.
void classic_marks_finish(ClassicMarks *marks);
