#include "server/bots/pathfinder.h"

#include <math.h>
#include <string.h>

enum {
    WINDOW_TILES = 1 << 17,
    WINDOW_WIDTH = 512, // unless the map is low enough for more
    UNKNOWN = UINT16_MAX,
    RUN = 10,          // the cost of running across a tile
    MARGIN = 11 * RUN, // searched beyond the traveller, so that a step back has a known cost
    SNAG_RADIUS = 3,
    SURVEY_WORK = 20, // a survey takes about as long as searching this many tiles
    CENTRE_SLACK = 6, // units
};

void pathfinder_release(Pathfinder *route) {
    free(route->costs);
    free(route->queue.links.items);
}

// -1 outside the window.
static int32_t index_of(const Pathfinder *route, NavCell cell) {
    const int32_t x = cell.column - route->corner.column;
    const int32_t y = cell.row - route->corner.row;
    return x < 0 || y < 0 || x >= route->width || y >= route->height ? -1 : y * route->width + x;
}

static int32_t cost_at(const Pathfinder *route, NavCell cell) {
    const int32_t index = index_of(route, cell);
    return index < 0 ? UNKNOWN : route->costs[index];
}

static void offer(Pathfinder *route, int32_t index, int32_t cost) {
    if (cost < route->costs[index]) {
        route->costs[index] = (uint16_t)cost;
        bucket_queue_push(&route->queue, index, cost);
    }
}

void pathfinder_start(Pathfinder *route, const NavGrid *grid, Vec2d goal) {
    const Map *map = grid->map;
    const NavCell cell = nav_grid_cell(grid, goal);
    route->goal = goal;
    route->height = MIN(map->height, WINDOW_TILES / MIN(map->width, WINDOW_WIDTH));
    route->width = MIN(map->width, WINDOW_TILES / route->height);
    route->corner = (NavCell){CLAMP(cell.column - route->width / 2, 0, map->width - route->width),
                              CLAMP(cell.row - route->height / 2, 0, map->height - route->height)};
    const size_t tiles = (size_t)route->width * (size_t)route->height;
    if (route->costs == NULL) {
        route->costs = NEW_ARRAY(uint16_t, tiles);
    }
    memset(route->costs, UINT8_MAX, tiles * sizeof *route->costs);
    bucket_queue_clear(&route->queue);
    offer(route, index_of(route, cell), 0);
}

void pathfinder_add_penalty(Pathfinder *route, const NavGrid *grid, Vec2d place) {
    route->snags[route->snag_count++ % PATHFINDER_PENALTIES] = nav_grid_cell(grid, place);
}

// The cost of leaving a tile with these traits. Momentum can carry a tee where nothing holds it up,
// so such moves are dear rather than forbidden.
static int32_t move_cost(uint32_t traits, bool sideways, int32_t down) {
    const bool jumps = (traits & NAV_JUMP) != 0;
    const bool hooks = (traits & NAV_HOOK) != 0;
    if (down > 0) {
        return sideways ? 13 : 7;
    }
    if (down == 0) {
        return jumps ? RUN : hooks ? 12 : 25;
    }
    return (jumps && hooks ? 12 : jumps || hooks ? 16 : 250) + (sideways ? 5 : 0);
}

static int32_t toll(const Pathfinder *route, NavCell cell, uint32_t traits) {
    int32_t sum = ((traits & NAV_DEADLY_FALL) != 0 ? 3 : 0) +
                  ((traits & NAV_NEAR_DEATH_TILE) != 0 ? 30 : 0) +
                  ((traits & NAV_NARROW) != 0 ? 20 : 0);
    for (int32_t i = 0; i < MIN(route->snag_count, PATHFINDER_PENALTIES); i++) {
        if (int_abs(cell.column - route->snags[i].column) <= SNAG_RADIUS &&
            int_abs(cell.row - route->snags[i].row) <= SNAG_RADIUS) {
            sum += 4 * RUN;
        }
    }
    return sum;
}

static bool is_open(const NavGrid *grid, int32_t column, int32_t row) {
    return grid->map->tiles[row * grid->map->width + column] == TILE_AIR;
}

// Offers a cost to each tile from which `to` is one move away.
static void spread(Pathfinder *route, NavGrid *grid, NavCell to, int32_t cost) {
    static const NavCell MOVES[] = {{1, 0}, {-1, 0}, {0, 1},  {0, -1},
                                    {1, 1}, {-1, 1}, {1, -1}, {-1, -1}};
    for (int32_t i = 0; i < COUNT_OF(MOVES); i++) {
        const NavCell from = {to.column - MOVES[i].column, to.row - MOVES[i].row};
        const int32_t index = index_of(route, from);
        if (index < 0 || route->costs[index] <= cost || !is_open(grid, from.column, from.row)) {
            continue;
        }
        const bool cuts_corner =
            from.column != to.column && from.row != to.row &&
            !(is_open(grid, from.column, to.row) && is_open(grid, to.column, from.row));
        if (!cuts_corner) {
            const uint32_t traits = nav_grid_flags(grid, from);
            offer(route, index,
                  cost + move_cost(traits, MOVES[i].column != 0, MOVES[i].row) +
                      toll(route, from, traits));
        }
    }
}

bool pathfinder_search(Pathfinder *route, NavGrid *grid, Vec2d traveller, int32_t *budget) {
    const NavCell here = nav_grid_cell(grid, traveller);
    if (index_of(route, here) < 0) {
        return true;
    }
    while (route->queue.count > 0 && route->queue.cost < cost_at(route, here) + MARGIN) {
        if (*budget <= 0) {
            return route->queue.cost >= cost_at(route, here);
        }
        const int32_t index = bucket_queue_pop(&route->queue);
        if (route->queue.cost == route->costs[index]) {
            const int64_t surveys = grid->tiles_computed;
            const NavCell cell = {route->corner.column + index % route->width,
                                  route->corner.row + index / route->width};
            spread(route, grid, cell, route->queue.cost);
            *budget -= 1 + SURVEY_WORK * (int32_t)(grid->tiles_computed - surveys);
        }
    }
    return true;
}

// How the cost changes on the way to the middle of a neighbouring tile. Walls are level.
static int32_t slope(const Pathfinder *route, NavCell neighbour, int32_t own) {
    const int32_t cost = cost_at(route, neighbour);
    return cost == UNKNOWN ? 0 : CLAMP(cost - own, -2 * RUN, 2 * RUN);
}

double pathfinder_cost(const Pathfinder *route, const NavGrid *grid, Vec2d place) {
    const NavCell cell = nav_grid_cell(grid, place);
    const int32_t own = cost_at(route, cell);
    if (own == UNKNOWN) {
        return (double)route->queue.cost / RUN + vec2d_distance(place, route->goal) / TILE_SIZE;
    }
    const Vec2d off = vec2d_scale(vec2d_sub(place, nav_cell_centre(cell)), 1.0 / TILE_SIZE);
    const NavCell beside = {cell.column + (off.x < 0 ? -1 : 1), cell.row};
    const NavCell over = {cell.column, cell.row + (off.y < 0 ? -1 : 1)};
    // Only a place off the map is more than half a tile from its cell's middle.
    const double outside = fmax(fabs(off.x) - 0.5, 0) + fmax(fabs(off.y) - 0.5, 0);
    return outside +
           (own + fabs(off.x) * slope(route, beside, own) + fabs(off.y) * slope(route, over, own)) /
               RUN;
}

int32_t pathfinder_steer(const Pathfinder *route, const NavGrid *grid, Vec2d place) {
    const NavCell cell = nav_grid_cell(grid, place);
    const int32_t own = cost_at(route, cell);
    const int32_t left = cost_at(route, (NavCell){cell.column - 1, cell.row});
    const int32_t right = cost_at(route, (NavCell){cell.column + 1, cell.row});
    if (own != UNKNOWN && MIN(left, right) < own) {
        return left < right ? -1 : 1;
    }
    // The way leads up or down: keep clear of both edges.
    const double off = (own == UNKNOWN ? route->goal.x : nav_cell_centre(cell).x) - place.x;
    return off > CENTRE_SLACK ? 1 : off < -CENTRE_SLACK ? -1 : 0;
}
