#include "bots/chart.h"

#include "base/memory.h"
#include "sim/terrain.h"

#include <math.h>

enum {
    DEEPEST_LOOK = 48, // rows
    JUMP_SPREAD = 4,   // columns beside a floor in which its jump still counts
    HOOK_FAN = 5,      // rays on each side of straight up
    HOOK_FAN_STEP = TURN / 24,
};

static double apex(Fixed speed, Fixed gravity) {
    return units_of(speed) * units_of(speed) / (2 * units_of(MAX(gravity, 1)));
}

Chart chart_open(const Map *map, const Rules *rules) {
    const double height =
        apex(rules->jump_speed, rules->gravity) + apex(rules->air_jump_speed, rules->gravity);
    // The tip gives up on the step that would take it out of reach.
    const Fixed reach = rules->hook_reach - rules->hook_speed / 2;
    return (Chart){.map = map,
                   .jump_rows = (int32_t)fmin(0.95 * height / TILE_SIZE, DEEPEST_LOOK),
                   .hook_reach = rules->hook_pull > rules->gravity ? units_of(MAX(reach, 0)) : 0,
                   .traits = memory_new((size_t)map->width, (size_t)map->height)};
}

void chart_close(Chart *chart) {
    free(chart->traits);
}

Cell chart_cell(const Chart *chart, Place place) {
    const int32_t column = (int32_t)(place.x / TILE_SIZE);
    const int32_t row = (int32_t)(place.y / TILE_SIZE);
    return (Cell){CLAMP(column, 0, chart->map->width - 1), CLAMP(row, 0, chart->map->height - 1)};
}

Place cell_centre(Cell cell) {
    return (Place){(cell.column + 0.5) * TILE_SIZE, (cell.row + 0.5) * TILE_SIZE};
}

// Moves the cell down through at most `rows` of air, and returns what is under it there.
static Tile drop(const Map *map, Cell *cell, int32_t rows) {
    for (int32_t i = 0; i < rows; i++, cell->row++) {
        const Tile below = map_tile(map, cell->column, cell->row + 1);
        if (below != TILE_AIR) {
            return below;
        }
    }
    return TILE_AIR;
}

static bool is_within_jump(const Chart *chart, Cell cell) {
    for (int32_t side = -1; side <= 1; side += 2) {
        for (int32_t i = 0; i <= JUMP_SPREAD; i++) {
            Cell beside = {cell.column + side * i, cell.row};
            if (map_tile(chart->map, beside.column, beside.row) != TILE_AIR) {
                break;
            }
            if (tile_is_wall(drop(chart->map, &beside, chart->jump_rows))) {
                return true;
            }
        }
    }
    return false;
}

static bool is_within_hook(const Chart *chart, Cell cell) {
    for (int32_t ray = -HOOK_FAN; ray <= HOOK_FAN; ray++) {
        if (chart_can_hook(chart, cell_centre(cell), -TURN / 4 + ray * HOOK_FAN_STEP)) {
            return true;
        }
    }
    return false;
}

static bool is_over_death(const Map *map, Cell cell) {
    const Tile below = drop(map, &cell, DEEPEST_LOOK);
    return below == TILE_DEATH || (below == TILE_AIR && cell.row >= map->height);
}

static uint32_t survey(const Chart *chart, Cell cell) {
    const Map *map = chart->map;
    if (map_tile(map, cell.column, cell.row) != TILE_AIR) {
        return map_tile(map, cell.column, cell.row) == TILE_DEATH ? CHART_PERIL : 0;
    }
    const Tile left = map_tile(map, cell.column - 1, cell.row);
    const Tile right = map_tile(map, cell.column + 1, cell.row);
    const Tile above = map_tile(map, cell.column, cell.row - 1);
    const Tile below = map_tile(map, cell.column, cell.row + 1);
    const bool brink =
        left == TILE_DEATH || right == TILE_DEATH || above == TILE_DEATH || below == TILE_DEATH;
    const bool tight =
        (left != TILE_AIR && right != TILE_AIR) || (above != TILE_AIR && below != TILE_AIR);
    return CHART_OPEN | (is_within_jump(chart, cell) ? CHART_JUMP : 0U) |
           (is_within_hook(chart, cell) ? CHART_HOOK : 0U) |
           (is_over_death(map, cell) ? CHART_PERIL : 0U) | (brink ? CHART_BRINK : 0U) |
           (tight ? CHART_TIGHT : 0U);
}

uint32_t chart_traits(Chart *chart, Cell cell) {
    uint8_t *traits = &chart->traits[cell.row * chart->map->width + cell.column];
    if (*traits == 0) {
        *traits = (uint8_t)(survey(chart, cell) | CHART_SURVEYED);
        chart->surveys++;
    }
    return *traits;
}

bool chart_is_perilous(Chart *chart, Place place) {
    const bool off_the_side = place.x < 0 || place.x >= chart->map->width * TILE_SIZE;
    return off_the_side || (chart_traits(chart, chart_cell(chart, place)) & CHART_PERIL) != 0;
}

bool chart_floor_under(const Chart *chart, Place place, Place *floor) {
    Cell cell = chart_cell(chart, place);
    if (map_tile(chart->map, cell.column, cell.row) != TILE_AIR ||
        !tile_is_wall(drop(chart->map, &cell, DEEPEST_LOOK))) {
        return false;
    }
    *floor = cell_centre(cell);
    return true;
}

bool chart_is_clear(const Chart *chart, Place from, Place to) {
    return terrain_is_clear(chart->map, vec_from_units(from.x, from.y), vec_from_units(to.x, to.y));
}

bool chart_can_hook(const Chart *chart, Place from, Angle aim) {
    const Vec start = vec_from_units(from.x, from.y);
    const Vec end = vec_add(start, vec_toward(aim, (Fixed)(chart->hook_reach * UNIT)));
    return terrain_trace(chart->map, start, end).tile == TILE_SOLID;
}
