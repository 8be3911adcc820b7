// The navigation grid: how a tee can move at each tile. The flags are estimated from the rules, and
// computed on first use, so a huge map costs only what is visited.
#pragma once

#include "server/bots/spring_arcs.h"
#include "shared/units/units.h"

enum {
    NAV_OPEN = 1 << 0,            // air
    NAV_JUMP = 1 << 1,            // jumping from a floor nearby carries a tee higher than this
    NAV_HOOK = 1 << 2,            // something hookable is in reach above
    NAV_DEADLY_FALL = 1 << 3,     // a fall straight down kills
    NAV_NEAR_DEATH_TILE = 1 << 4, // next to a death tile
    NAV_NARROW = 1 << 5,          // between two walls, where a tee barely fits
    NAV_COMPUTED = 1 << 6,        // the other bits are known
    NAV_SPRING = 1 << 7,
    NAV_PORTAL = 1 << 8,
    NAV_SPRING_ARC = 1 << 9, // a spring throws a tee through it
};

typedef struct {
    int32_t column, row;
} NavCell;

typedef struct {
    const Map *map;
    int32_t jump_rows; // the height that both jumps together are sure to clear
    double hook_reach; // the distance at which a hook is sure to reach a wall
    uint16_t *flags;   // by tile
    SpringArcs spring_arcs;
    int64_t tiles_computed; // so far, for budgeting
} NavGrid;

// `map` must outlive the grid.
NavGrid nav_grid_make(const Map *map, const Rules *rules);
void nav_grid_release(NavGrid *grid);

// Forgets the flags, if the rules change what a tee can reach.
void nav_grid_set_rules(NavGrid *grid, const Rules *rules);

// The tile that holds a point, or the nearest one of the map.
NavCell nav_grid_cell(const NavGrid *grid, Vec2d place);
Vec2d nav_cell_centre(NavCell cell);

// Computes and stores them, for nav_grid_flags.
uint32_t nav_grid_compute_flags(NavGrid *grid, NavCell cell);

// NAV_ flags. The cell must be on the map.
static inline uint32_t nav_grid_flags(NavGrid *grid, NavCell cell) {
    const uint32_t flags = grid->flags[cell.row * grid->map->width + cell.column];
    return flags != 0 ? flags : nav_grid_compute_flags(grid, cell);
}

// The tile that a portal's tile leads to. Any other leads to itself.
NavCell nav_grid_through_portal(const NavGrid *grid, NavCell cell);

// Whether a fall straight down from there kills.
bool nav_grid_is_deadly_fall(NavGrid *grid, Vec2d place);

// Finds where a tee dropped at `place` would stand. False if that is deadly or far below.
bool nav_grid_floor_under(const NavGrid *grid, Vec2d place, Vec2d *floor);

// Whether no wall lies between two points.
bool nav_grid_is_clear(const NavGrid *grid, Vec2d from, Vec2d to);

// Whether a hook fired from there would hold.
bool nav_grid_can_hook(const NavGrid *grid, Vec2d from, Angle aim);
