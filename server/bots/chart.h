// What each tile means to a tee that wants to get somewhere. These are estimates from the rules,
// made the first time that a tile is asked about, so a huge map costs only what is visited.
#pragma once

#include "units/units.h"

enum {
    CHART_OPEN = 1 << 0,    // air
    CHART_JUMP = 1 << 1,    // jumping from a floor nearby carries a tee higher than this
    CHART_HOOK = 1 << 2,    // something hookable is in reach above
    CHART_PERIL = 1 << 3,   // a fall straight down kills
    CHART_BRINK = 1 << 4,   // next to a death tile
    CHART_TIGHT = 1 << 5,   // between two walls, where a tee barely fits
    CHART_SURVEYED = 1 << 6 // the other bits are known
};

typedef struct {
    int32_t column, row;
} Cell;

typedef struct {
    const Map *map;
    int32_t jump_rows; // that both jumps together surely clear
    double hook_reach; // at which a wall is surely caught
    uint8_t *traits;   // by tile
    int64_t surveys;   // so far, for budgeting
} Chart;

// `map` must outlive the chart.
Chart chart_open(const Map *map, const Rules *rules);
void chart_close(Chart *chart);

// The tile that holds a point, or the nearest one of the map.
Cell chart_cell(const Chart *chart, Place place);
Place cell_centre(Cell cell);

// CHART_ bits. The cell must be on the map.
uint32_t chart_traits(Chart *chart, Cell cell);

// Whether a fall straight down from there kills.
bool chart_is_perilous(Chart *chart, Place place);

// Finds where a tee dropped at `place` would stand. False if that is deadly or far below.
bool chart_floor_under(const Chart *chart, Place place, Place *floor);

// Whether no wall lies between two points.
bool chart_is_clear(const Chart *chart, Place from, Place to);

// Whether a hook fired from there would hold.
bool chart_can_hook(const Chart *chart, Place from, Angle aim);
