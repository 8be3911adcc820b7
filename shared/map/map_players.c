#include "shared/map/map_players.h"

// In tiles. Players gather on routes, so their number follows the side of the open space and not
// its area.
enum { MARGIN = 4, EMPTY_SIDE = 10, SIDE_PER_PAIR = 10 };

typedef struct {
    int32_t left, top, right, bottom; // in tiles, inclusive
} TileBounds;

static void include_spots(TileBounds *bounds, const Spots *spots) {
    for (int32_t i = 0; i < spots->count; i++) {
        const int32_t column = spots->items[i].x / TILE_SIZE;
        const int32_t row = spots->items[i].y / TILE_SIZE;
        *bounds =
            (TileBounds){MIN(bounds->left, column - MARGIN), MIN(bounds->top, row - MARGIN),
                         MAX(bounds->right, column + MARGIN), MAX(bounds->bottom, row + MARGIN)};
    }
}

int32_t map_estimate_players(const Map *map) {
    TileBounds bounds = {map->width, map->height, 0, 0};
    include_spots(&bounds, &map->spawns);
    include_spots(&bounds, &map->pickups);
    include_spots(&bounds, &map->flags);
    int32_t open = 0;
    for (int32_t row = MAX(bounds.top, 0); row <= MIN(bounds.bottom, map->height - 1); row++) {
        for (int32_t column = MAX(bounds.left, 0); column <= MIN(bounds.right, map->width - 1);
             column++) {
            open += tile_is_open(map_tile(map, column, row));
        }
    }
    int32_t side = 0;
    while (side * side < open) {
        side++;
    }
    const int32_t pairs = (side - EMPTY_SIDE) / SIDE_PER_PAIR;
    return CLAMP(2 * pairs, 2, MAP_MOST_PLAYERS);
}
