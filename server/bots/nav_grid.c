#include "server/bots/nav_grid.h"

#include "shared/base/memory.h"
#include "shared/sim/terrain.h"

#include <math.h>

enum {
    MAX_DROP_ROWS = 48, // rows
    JUMP_SPREAD = 4,    // columns beside a floor in which its jump still counts
    HOOK_FAN = 5,       // rays on each side of straight up
    HOOK_FAN_STEP = TURN / 24,
};

static double apex(Fixed speed, Fixed gravity) {
    return fixed_to_units(speed) * fixed_to_units(speed) / (2 * fixed_to_units(MAX(gravity, 1)));
}

void nav_grid_set_rules(NavGrid *grid, const Rules *rules) {
    const double height =
        apex(rules->jump_speed, rules->gravity) + apex(rules->air_jump_speed, rules->gravity);
    // The hook retracts on the step that would take it out of reach.
    const Fixed reach = rules->hook_reach - rules->hook_speed / 2;
    const int32_t jump_rows = (int32_t)fmin(0.95 * height / TILE_SIZE, MAX_DROP_ROWS);
    const double hook_reach = rules->hook_pull > rules->gravity ? fixed_to_units(MAX(reach, 0)) : 0;
    if (grid->flags == NULL || jump_rows != grid->jump_rows || hook_reach != grid->hook_reach) {
        free(grid->flags);
        grid->flags =
            memory_new((size_t)grid->map->width * (size_t)grid->map->height, sizeof *grid->flags);
        spring_arcs_build(&grid->spring_arcs, grid->map, rules);
        grid->jump_rows = jump_rows;
        grid->hook_reach = hook_reach;
    }
}

NavGrid nav_grid_make(const Map *map, const Rules *rules) {
    NavGrid grid = {.map = map};
    nav_grid_set_rules(&grid, rules);
    return grid;
}

void nav_grid_release(NavGrid *grid) {
    free(grid->spring_arcs.items);
    free(grid->flags);
}

NavCell nav_grid_cell(const NavGrid *grid, Vec2d place) {
    const int32_t column = (int32_t)(place.x / TILE_SIZE);
    const int32_t row = (int32_t)(place.y / TILE_SIZE);
    return (NavCell){CLAMP(column, 0, grid->map->width - 1), CLAMP(row, 0, grid->map->height - 1)};
}

Vec2d nav_cell_centre(NavCell cell) {
    return (Vec2d){(cell.column + 0.5) * TILE_SIZE, (cell.row + 0.5) * TILE_SIZE};
}

// Moves the cell down through at most `rows` of air, and returns what is under it there.
static Tile drop(const Map *map, NavCell *cell, int32_t rows) {
    for (int32_t i = 0; i < rows; i++, cell->row++) {
        const Tile below = map_tile(map, cell->column, cell->row + 1);
        if (below != TILE_AIR) {
            return below;
        }
    }
    return TILE_AIR;
}

static bool is_within_jump(const NavGrid *grid, NavCell cell) {
    for (int32_t side = -1; side <= 1; side += 2) {
        for (int32_t i = 0; i <= JUMP_SPREAD; i++) {
            NavCell beside = {cell.column + side * i, cell.row};
            if (map_tile(grid->map, beside.column, beside.row) != TILE_AIR) {
                break;
            }
            if (tile_is_wall(drop(grid->map, &beside, grid->jump_rows))) {
                return true;
            }
        }
    }
    return false;
}

static bool is_within_hook(const NavGrid *grid, NavCell cell) {
    for (int32_t ray = -HOOK_FAN; ray <= HOOK_FAN; ray++) {
        if (nav_grid_can_hook(grid, nav_cell_centre(cell), -TURN / 4 + ray * HOOK_FAN_STEP)) {
            return true;
        }
    }
    return false;
}

static bool is_over_death(const Map *map, NavCell cell) {
    const Tile below = drop(map, &cell, MAX_DROP_ROWS);
    return below == TILE_DEATH || (below == TILE_AIR && cell.row >= map->height);
}

static uint32_t mark_flags(const NavGrid *grid, NavCell cell) {
    const int32_t index = map_cell(grid->map, cell.column, cell.row);
    const MarkSpan marks = marks_in_cell(&grid->map->marks, index);
    const int32_t point = spring_arcs_first(&grid->spring_arcs, index);
    const bool is_on_arc =
        point < grid->spring_arcs.count && grid->spring_arcs.items[point].to == index;
    return (mark_span_find(marks, MARK_SPRING) != NULL ? NAV_SPRING : 0U) |
           (mark_span_find(marks, MARK_PORTAL) != NULL ? NAV_PORTAL : 0U) |
           (is_on_arc ? NAV_SPRING_ARC : 0U);
}

static uint32_t compute_flags(const NavGrid *grid, NavCell cell) {
    const Map *map = grid->map;
    if (map_tile(map, cell.column, cell.row) != TILE_AIR) {
        return map_tile(map, cell.column, cell.row) == TILE_DEATH ? NAV_DEADLY_FALL : 0;
    }
    const Tile left = map_tile(map, cell.column - 1, cell.row);
    const Tile right = map_tile(map, cell.column + 1, cell.row);
    const Tile above = map_tile(map, cell.column, cell.row - 1);
    const Tile below = map_tile(map, cell.column, cell.row + 1);
    const bool near_death =
        left == TILE_DEATH || right == TILE_DEATH || above == TILE_DEATH || below == TILE_DEATH;
    const bool narrow =
        (left != TILE_AIR && right != TILE_AIR) || (above != TILE_AIR && below != TILE_AIR);
    return NAV_OPEN | mark_flags(grid, cell) | (is_within_jump(grid, cell) ? NAV_JUMP : 0U) |
           (is_within_hook(grid, cell) ? NAV_HOOK : 0U) |
           (is_over_death(map, cell) ? NAV_DEADLY_FALL : 0U) |
           (near_death ? NAV_NEAR_DEATH_TILE : 0U) | (narrow ? NAV_NARROW : 0U);
}

uint32_t nav_grid_compute_flags(NavGrid *grid, NavCell cell) {
    const uint32_t flags = compute_flags(grid, cell) | NAV_COMPUTED;
    grid->flags[cell.row * grid->map->width + cell.column] = (uint16_t)flags;
    grid->tiles_computed++;
    return flags;
}

NavCell nav_grid_through_portal(const NavGrid *grid, NavCell cell) {
    const int32_t portal = portal_at(&grid->map->portals, cell.column, cell.row);
    if (portal != NO_PORTAL) {
        portal_map_tile(&grid->map->portals, portal, &cell.column, &cell.row);
    }
    return cell;
}

bool nav_grid_is_deadly_fall(NavGrid *grid, Vec2d place) {
    const bool off_the_side = place.x < 0 || place.x >= grid->map->width * TILE_SIZE;
    return off_the_side ||
           (nav_grid_flags(grid, nav_grid_cell(grid, place)) & NAV_DEADLY_FALL) != 0;
}

bool nav_grid_floor_under(const NavGrid *grid, Vec2d place, Vec2d *floor) {
    NavCell cell = nav_grid_cell(grid, place);
    if (map_tile(grid->map, cell.column, cell.row) != TILE_AIR ||
        !tile_is_wall(drop(grid->map, &cell, MAX_DROP_ROWS))) {
        return false;
    }
    *floor = nav_cell_centre(cell);
    return true;
}

bool nav_grid_is_clear(const NavGrid *grid, Vec2d from, Vec2d to) {
    return terrain_line_is_clear(grid->map, vec_from_units(from.x, from.y),
                                 vec_from_units(to.x, to.y));
}

bool nav_grid_can_hook(const NavGrid *grid, Vec2d from, Angle aim) {
    const Vec start = vec_from_units(from.x, from.y);
    const Vec end = vec_add(start, vec_from_angle(aim, (Fixed)(grid->hook_reach * UNIT)));
    return terrain_raycast(grid->map, start, end).tile == TILE_SOLID;
}
