#include "bots/route.h"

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

void route_release(Route *route) {
    free(route->costs);
    free(route->fringe.links.items);
}

// -1 outside the window.
static int32_t index_of(const Route *route, Cell cell) {
    const int32_t x = cell.column - route->corner.column;
    const int32_t y = cell.row - route->corner.row;
    return x < 0 || y < 0 || x >= route->width || y >= route->height ? -1 : y * route->width + x;
}

static int32_t cost_at(const Route *route, Cell cell) {
    const int32_t index = index_of(route, cell);
    return index < 0 ? UNKNOWN : route->costs[index];
}

static void offer(Route *route, int32_t index, int32_t cost) {
    if (cost < route->costs[index]) {
        route->costs[index] = (uint16_t)cost;
        fringe_add(&route->fringe, index, cost);
    }
}

void route_start(Route *route, const Chart *chart, Place goal) {
    const Map *map = chart->map;
    const Cell cell = chart_cell(chart, goal);
    route->goal = goal;
    route->height = MIN(map->height, WINDOW_TILES / MIN(map->width, WINDOW_WIDTH));
    route->width = MIN(map->width, WINDOW_TILES / route->height);
    route->corner = (Cell){CLAMP(cell.column - route->width / 2, 0, map->width - route->width),
                           CLAMP(cell.row - route->height / 2, 0, map->height - route->height)};
    const size_t tiles = (size_t)route->width * (size_t)route->height;
    if (route->costs == NULL) {
        route->costs = NEW_ARRAY(uint16_t, tiles);
    }
    memset(route->costs, UINT8_MAX, tiles * sizeof *route->costs);
    fringe_clear(&route->fringe);
    offer(route, index_of(route, cell), 0);
}

void route_add_snag(Route *route, const Chart *chart, Place place) {
    route->snags[route->snag_count++ % ROUTE_SNAGS] = chart_cell(chart, place);
}

// The cost of leaving a tile with these traits. Momentum can carry a tee where nothing holds it up,
// so such moves are dear rather than forbidden.
static int32_t move_cost(uint32_t traits, bool sideways, int32_t down) {
    const bool jumps = (traits & CHART_JUMP) != 0;
    const bool hooks = (traits & CHART_HOOK) != 0;
    if (down > 0) {
        return sideways ? 13 : 7;
    }
    if (down == 0) {
        return jumps ? RUN : hooks ? 12 : 25;
    }
    return (jumps && hooks ? 12 : jumps || hooks ? 16 : 250) + (sideways ? 5 : 0);
}

static int32_t toll(const Route *route, Cell cell, uint32_t traits) {
    int32_t sum = ((traits & CHART_PERIL) != 0 ? 3 : 0) + ((traits & CHART_BRINK) != 0 ? 30 : 0) +
                  ((traits & CHART_TIGHT) != 0 ? 20 : 0);
    for (int32_t i = 0; i < MIN(route->snag_count, ROUTE_SNAGS); i++) {
        if (int_abs(cell.column - route->snags[i].column) <= SNAG_RADIUS &&
            int_abs(cell.row - route->snags[i].row) <= SNAG_RADIUS) {
            sum += 4 * RUN;
        }
    }
    return sum;
}

static bool is_open(const Chart *chart, int32_t column, int32_t row) {
    return chart->map->tiles[row * chart->map->width + column] == TILE_AIR;
}

// Offers a cost to each tile from which `to` is one move away.
static void spread(Route *route, Chart *chart, Cell to, int32_t cost) {
    static const Cell MOVES[] = {{1, 0}, {-1, 0}, {0, 1},  {0, -1},
                                 {1, 1}, {-1, 1}, {1, -1}, {-1, -1}};
    for (int32_t i = 0; i < COUNT_OF(MOVES); i++) {
        const Cell from = {to.column - MOVES[i].column, to.row - MOVES[i].row};
        const int32_t index = index_of(route, from);
        if (index < 0 || route->costs[index] <= cost || !is_open(chart, from.column, from.row)) {
            continue;
        }
        const bool cuts_corner =
            from.column != to.column && from.row != to.row &&
            !(is_open(chart, from.column, to.row) && is_open(chart, to.column, from.row));
        if (!cuts_corner) {
            const uint32_t traits = chart_traits(chart, from);
            offer(route, index,
                  cost + move_cost(traits, MOVES[i].column != 0, MOVES[i].row) +
                      toll(route, from, traits));
        }
    }
}

bool route_extend(Route *route, Chart *chart, Place traveller, int32_t *budget) {
    const Cell here = chart_cell(chart, traveller);
    if (index_of(route, here) < 0) {
        return true;
    }
    while (route->fringe.count > 0 && route->fringe.cost < cost_at(route, here) + MARGIN) {
        if (*budget <= 0) {
            return route->fringe.cost >= cost_at(route, here);
        }
        const int32_t index = fringe_take(&route->fringe);
        if (route->fringe.cost == route->costs[index]) {
            const int64_t surveys = chart->surveys;
            const Cell cell = {route->corner.column + index % route->width,
                               route->corner.row + index / route->width};
            spread(route, chart, cell, route->fringe.cost);
            *budget -= 1 + SURVEY_WORK * (int32_t)(chart->surveys - surveys);
        }
    }
    return true;
}

// How the cost changes on the way to the middle of a neighbouring tile. Walls are level.
static int32_t slope(const Route *route, Cell neighbour, int32_t own) {
    const int32_t cost = cost_at(route, neighbour);
    return cost == UNKNOWN ? 0 : CLAMP(cost - own, -2 * RUN, 2 * RUN);
}

double route_cost(const Route *route, const Chart *chart, Place place) {
    const Cell cell = chart_cell(chart, place);
    const int32_t own = cost_at(route, cell);
    if (own == UNKNOWN) {
        return (double)route->fringe.cost / RUN + place_distance(place, route->goal) / TILE_SIZE;
    }
    const Place off = place_scale(place_sub(place, cell_centre(cell)), 1.0 / TILE_SIZE);
    const Cell beside = {cell.column + (off.x < 0 ? -1 : 1), cell.row};
    const Cell over = {cell.column, cell.row + (off.y < 0 ? -1 : 1)};
    // Only a place off the map is more than half a tile from its cell's middle.
    const double outside = fmax(fabs(off.x) - 0.5, 0) + fmax(fabs(off.y) - 0.5, 0);
    return outside +
           (own + fabs(off.x) * slope(route, beside, own) + fabs(off.y) * slope(route, over, own)) /
               RUN;
}

int32_t route_steer(const Route *route, const Chart *chart, Place place) {
    const Cell cell = chart_cell(chart, place);
    const int32_t own = cost_at(route, cell);
    const int32_t left = cost_at(route, (Cell){cell.column - 1, cell.row});
    const int32_t right = cost_at(route, (Cell){cell.column + 1, cell.row});
    if (own != UNKNOWN && MIN(left, right) < own) {
        return left < right ? -1 : 1;
    }
    // The way leads up or down: keep clear of both edges.
    const double off = (own == UNKNOWN ? route->goal.x : cell_centre(cell).x) - place.x;
    return off > CENTRE_SLACK ? 1 : off < -CENTRE_SLACK ? -1 : 0;
}
