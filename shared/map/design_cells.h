// The cells of a design's tile layer. They are run-length coded, so a layer costs memory only
// where a cell differs from the one before it. Cells are numbered row by row from the top.
#pragma once

#include "shared/base/memory.h"

// The flips are Tiled's: x and y are swapped first.
enum { CELL_FILLED = 1, CELL_FLIP_X = 2, CELL_FLIP_Y = 4, CELL_SWAP_XY = 8, CELL_ALL_FLAGS = 15 };

// A zeroed one is empty. A filled one names a tile that its image has.
typedef struct {
    uint16_t index;
    uint8_t image, flags;
} DesignCell;

// It lasts until the next run starts.
typedef struct {
    int32_t first;
    DesignCell cell;
} CellRun;

// Neighbouring runs differ, and the last is empty, as are the cells before the first.
// Release it with free(items).
typedef struct {
    CellRun *items;
    int32_t count, capacity;
    int32_t limit; // filling stops once `count` has passed it
} CellRuns;

static inline bool cell_is_filled(DesignCell cell) {
    return (cell.flags & CELL_FILLED) != 0;
}

// Sets `count` cells from number `first` on, which lies past all that were set before.
void cell_runs_append(CellRuns *runs, int32_t first, int32_t count, DesignCell cell);

// The index of the run that holds a cell, or -1 if the cell lies before the first.
int32_t cell_runs_find(const CellRuns *runs, int32_t number);

// For reading cells in rising order: `*run` starts as cell_runs_find of the first, and is advanced.
static inline DesignCell cell_runs_next(const CellRuns *runs, int32_t *run, int32_t number) {
    while (*run + 1 < runs->count && runs->items[*run + 1].first <= number) {
        ++*run;
    }
    return *run >= 0 ? runs->items[*run].cell : (DesignCell){0};
}

DesignCell cell_runs_get(const CellRuns *runs, int32_t number);
