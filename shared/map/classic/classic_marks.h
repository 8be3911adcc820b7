// DDNet's race tiles, as marks.
#pragma once

#include "shared/map/classic/classic_layer.h"
#include "shared/map/map.h"

// Reads one layer. Start with the first three members set, and the rest zeroed.
typedef struct {
    Map *map; // has its walls before classic_marks_finish
    LayerRole role;
    Error *error;
    bool failed;
    uint8_t *tiles, *numbers; // the cells whose meaning depends on their neighbours; or NULL
} ClassicMarks;

// Returns whether the cell plays as it does in DDNet, or as near as marks can say.
bool classic_marks_add_cell(ClassicMarks *marks, TileRun run, int32_t cell);

// Adds doors and old hook-through, and releases the reader. Fails past the limit of marks.
bool classic_marks_finish(ClassicMarks *marks);
