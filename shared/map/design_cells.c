#include "shared/map/design_cells.h"

static bool cells_equal(DesignCell a, DesignCell b) {
    return a.index == b.index && a.image == b.image && a.flags == b.flags;
}

void cell_runs_append(CellRuns *runs, int32_t first, int32_t count, DesignCell cell) {
    if (count <= 0 || !cell_is_filled(cell) || runs->count > runs->limit) {
        return;
    }
    const int32_t end = runs->count > 0 ? runs->items[runs->count - 1].first : -1;
    assert(first >= end);
    runs->count -= first == end;
    if (first != end || !cells_equal(runs->items[runs->count - 1].cell, cell)) {
        runs->items =
            memory_reserve(runs->items, &runs->capacity, runs->count + 2, sizeof(CellRun));
        runs->items[runs->count++] = (CellRun){first, cell};
    }
    runs->items[runs->count++] = (CellRun){.first = first + count};
}

int32_t cell_runs_find(const CellRuns *runs, int32_t number) {
    int32_t low = -1;
    int32_t high = runs->count;
    while (high - low > 1) {
        const int32_t middle = low + (high - low) / 2;
        *(runs->items[middle].first <= number ? &low : &high) = middle;
    }
    return low;
}

DesignCell cell_runs_get(const CellRuns *runs, int32_t number) {
    const int32_t run = cell_runs_find(runs, number);
    return run >= 0 ? runs->items[run].cell : (DesignCell){0};
}
