#include "server/bots/pathfinder.h"

#include <math.h>
#include <string.h>

enum {
    WINDOW_TILES = 1 << 17,
    WINDOW_WIDTH = 512, // unless the map is low enough for more
    UNKNOWN = UINT16_MAX,
    RUN = 10,          // the cost of running across a tile
    FALL = 7,          // of falling through one, which is the cheapest move
    MARGIN = 11 * RUN, // searched beyond the tee, so that a step back has a known cost
    PENALTY_RADIUS = 3,
    TILE_FLAGS_WORK =
        20,           // computing a tile's flags takes about as long as searching this many tiles
    CENTRE_SLACK = 6, // units
};

void pathfinder_release(Pathfinder *pathfinder) {
    free(pathfinder->costs);
    free(pathfinder->queue.links.items);
}

// -1 outside the window.
static inline int32_t index_of(const Pathfinder *pathfinder, NavCell cell) {
    const int32_t x = cell.column - pathfinder->corner.column;
    const int32_t y = cell.row - pathfinder->corner.row;
    return x < 0 || y < 0 || x >= pathfinder->width || y >= pathfinder->height
               ? -1
               : y * pathfinder->width + x;
}

static inline int32_t cost_at(const Pathfinder *pathfinder, NavCell cell) {
    const int32_t index = index_of(pathfinder, cell);
    return index < 0 ? UNKNOWN : pathfinder->costs[index];
}

static inline bool is_portal(const NavGrid *grid, NavCell cell) {
    return grid->map->portals.count > 0 &&
           portal_at(&grid->map->portals, cell.column, cell.row) != NO_PORTAL;
}

// The cost after a move to a neighbouring tile. Entering a portal ends in its partner.
static inline int32_t cost_beside(const Pathfinder *pathfinder, const NavGrid *grid, NavCell from,
                                  NavCell to) {
    const bool enters = is_portal(grid, to) && !is_portal(grid, from);
    return cost_at(pathfinder, enters ? nav_grid_through_portal(grid, to) : to);
}

static inline void relax(Pathfinder *pathfinder, int32_t index, int32_t cost) {
    if (cost < pathfinder->costs[index]) {
        pathfinder->costs[index] = (uint16_t)cost;
        bucket_queue_push(&pathfinder->queue, index, cost);
    }
}

void pathfinder_start(Pathfinder *pathfinder, const NavGrid *grid, Vec2d goal) {
    const Map *map = grid->map;
    const NavCell cell = nav_grid_cell(grid, goal);
    pathfinder->goal = goal;
    pathfinder->height = MIN(map->height, WINDOW_TILES / MIN(map->width, WINDOW_WIDTH));
    pathfinder->width = MIN(map->width, WINDOW_TILES / pathfinder->height);
    pathfinder->corner =
        (NavCell){CLAMP(cell.column - pathfinder->width / 2, 0, map->width - pathfinder->width),
                  CLAMP(cell.row - pathfinder->height / 2, 0, map->height - pathfinder->height)};
    const size_t tiles = (size_t)pathfinder->width * (size_t)pathfinder->height;
    if (pathfinder->costs == NULL) {
        pathfinder->costs = NEW_ARRAY(uint16_t, tiles);
    }
    memset(pathfinder->costs, UINT8_MAX, tiles * sizeof *pathfinder->costs);
    bucket_queue_clear(&pathfinder->queue);
    relax(pathfinder, index_of(pathfinder, cell), 0);
}

void pathfinder_add_penalty(Pathfinder *pathfinder, const NavGrid *grid, Vec2d place) {
    pathfinder->penalties[pathfinder->penalty_count++ % PATHFINDER_PENALTIES] =
        nav_grid_cell(grid, place);
}

// The cost of leaving a tile with these flags. Momentum can carry a tee where nothing holds it up,
// so such moves are expensive rather than forbidden.
static inline int32_t move_cost(uint32_t flags, bool sideways, int32_t down) {
    const bool jumps = (flags & NAV_JUMP) != 0;
    const bool hooks = (flags & NAV_HOOK) != 0;
    if (down > 0) {
        return sideways ? 13 : FALL;
    }
    if (down == 0) {
        return jumps ? RUN : hooks ? 12 : 25;
    }
    return (jumps && hooks ? 12 : jumps || hooks ? 16 : 250) + (sideways ? 5 : 0);
}

static inline int32_t extra_cost(const Pathfinder *pathfinder, NavCell cell, uint32_t flags) {
    int32_t sum = ((flags & NAV_DEADLY_FALL) != 0 ? 3 : 0) +
                  ((flags & NAV_NEAR_DEATH_TILE) != 0 ? 30 : 0) +
                  ((flags & NAV_NARROW) != 0 ? 20 : 0) + ((flags & NAV_SPRING) != 0 ? 60 : 0);
    for (int32_t i = 0; i < MIN(pathfinder->penalty_count, PATHFINDER_PENALTIES); i++) {
        if (int_abs(cell.column - pathfinder->penalties[i].column) <= PENALTY_RADIUS &&
            int_abs(cell.row - pathfinder->penalties[i].row) <= PENALTY_RADIUS) {
            sum += 4 * RUN;
        }
    }
    return sum;
}

static bool is_open(const NavGrid *grid, int32_t column, int32_t row) {
    return grid->map->tiles[row * grid->map->width + column] == TILE_AIR;
}

// Relaxes each tile from which `to` is one move away, if its flags under `mask` are `wanted`.
static void relax_neighbours(Pathfinder *pathfinder, NavGrid *grid, NavCell to, uint32_t mask,
                             uint32_t wanted) {
    const int32_t cost = pathfinder->queue.cost;
    static const NavCell MOVES[] = {{1, 0}, {-1, 0}, {0, 1},  {0, -1},
                                    {1, 1}, {-1, 1}, {1, -1}, {-1, -1}};
#pragma GCC unroll 8
    for (int32_t i = 0; i < COUNT_OF(MOVES); i++) {
        const NavCell from = {to.column - MOVES[i].column, to.row - MOVES[i].row};
        const int32_t index = index_of(pathfinder, from);
        if (index < 0 || pathfinder->costs[index] <= cost + FALL ||
            !is_open(grid, from.column, from.row)) {
            continue;
        }
        const bool cuts_corner =
            from.column != to.column && from.row != to.row &&
            !(is_open(grid, from.column, to.row) && is_open(grid, to.column, from.row));
        if (cuts_corner) {
            continue;
        }
        const uint32_t flags = nav_grid_flags(grid, from);
        if ((flags & mask) == wanted) {
            relax(pathfinder, index,
                  cost + move_cost(flags, MOVES[i].column != 0, MOVES[i].row) +
                      extra_cost(pathfinder, from, flags));
        }
    }
}

// Relaxes each spring that throws a tee to `to`.
static void relax_springs(Pathfinder *pathfinder, const NavGrid *grid, NavCell to) {
    const SpringArcs *arcs = &grid->spring_arcs;
    const int32_t cell = map_cell(grid->map, to.column, to.row);
    for (int32_t i = spring_arcs_first(arcs, cell); i < arcs->count && arcs->items[i].to == cell;
         i++) {
        const SpringArcPoint *point = &arcs->items[i];
        const NavCell from = {point->from % grid->map->width, point->from / grid->map->width};
        const int32_t index = index_of(pathfinder, from);
        if (index >= 0) {
            relax(pathfinder, index,
                  pathfinder->queue.cost + 1 + point->steps * RUN / STEPS_PER_RUN +
                      extra_cost(pathfinder, from, 0));
        }
    }
}

// Relaxes each tile that leads to `to`. A portal's tile is reached from that portal's other tiles,
// and from around its partner.
static void relax_sources(Pathfinder *pathfinder, NavGrid *grid, NavCell to) {
    const uint32_t flags = nav_grid_flags(grid, to);
    relax_neighbours(pathfinder, grid, to, flags & NAV_PORTAL, flags & NAV_PORTAL);
    if ((flags & NAV_PORTAL) != 0) {
        relax_neighbours(pathfinder, grid, nav_grid_through_portal(grid, to), NAV_PORTAL, 0);
    }
    if ((flags & NAV_SPRING_ARC) != 0) {
        relax_springs(pathfinder, grid, to);
    }
}

bool pathfinder_search(Pathfinder *pathfinder, NavGrid *grid, Vec2d start, int32_t *budget) {
    const NavCell here = nav_grid_cell(grid, start);
    if (index_of(pathfinder, here) < 0) {
        return true;
    }
    while (pathfinder->queue.count > 0 &&
           pathfinder->queue.cost < cost_at(pathfinder, here) + MARGIN) {
        if (*budget <= 0) {
            return pathfinder->queue.cost >= cost_at(pathfinder, here);
        }
        const int32_t index = bucket_queue_pop(&pathfinder->queue);
        if (pathfinder->queue.cost == pathfinder->costs[index]) {
            const int64_t computed = grid->tiles_computed;
            const NavCell cell = {pathfinder->corner.column + index % pathfinder->width,
                                  pathfinder->corner.row + index / pathfinder->width};
            relax_sources(pathfinder, grid, cell);
            *budget -= 1 + TILE_FLAGS_WORK * (int32_t)(grid->tiles_computed - computed);
        }
    }
    return true;
}

// The cost's gradient toward a neighbouring tile. It is 0 toward a wall.
static int32_t slope(int32_t cost, int32_t own) {
    return cost == UNKNOWN ? 0 : CLAMP(cost - own, -2 * RUN, 2 * RUN);
}

double pathfinder_cost(const Pathfinder *pathfinder, const NavGrid *grid, Vec2d place) {
    const NavCell cell = nav_grid_cell(grid, place);
    const int32_t own = cost_at(pathfinder, cell);
    if (own == UNKNOWN) {
        return (double)pathfinder->queue.cost / RUN +
               vec2d_distance(place, pathfinder->goal) / TILE_SIZE;
    }
    const Vec2d off = vec2d_scale(vec2d_sub(place, nav_cell_centre(cell)), 1.0 / TILE_SIZE);
    const NavCell beside = {cell.column + (off.x < 0 ? -1 : 1), cell.row};
    const NavCell over = {cell.column, cell.row + (off.y < 0 ? -1 : 1)};
    // Only a place off the map is more than half a tile from its cell's middle.
    const double outside = fmax(fabs(off.x) - 0.5, 0) + fmax(fabs(off.y) - 0.5, 0);
    return outside + (own + fabs(off.x) * slope(cost_beside(pathfinder, grid, cell, beside), own) +
                      fabs(off.y) * slope(cost_beside(pathfinder, grid, cell, over), own)) /
                         RUN;
}

int32_t pathfinder_steer(const Pathfinder *pathfinder, const NavGrid *grid, Vec2d place) {
    const NavCell cell = nav_grid_cell(grid, place);
    const int32_t own = cost_at(pathfinder, cell);
    const int32_t left = cost_beside(pathfinder, grid, cell, (NavCell){cell.column - 1, cell.row});
    const int32_t right = cost_beside(pathfinder, grid, cell, (NavCell){cell.column + 1, cell.row});
    if (own != UNKNOWN && MIN(left, right) < own) {
        return left < right ? -1 : 1;
    }
    // The path leads up or down, so steer to the middle of the tile.
    const double off = (own == UNKNOWN ? pathfinder->goal.x : nav_cell_centre(cell).x) - place.x;
    return off > CENTRE_SLACK ? 1 : off < -CENTRE_SLACK ? -1 : 0;
}
