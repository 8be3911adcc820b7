#include "server_places.h"

enum { MAX_PLACES = 128, MAX_DROP_TILES = 5, DRAWS = 16 };

static const float TILE = HL_TILE_SIZE;
static const float BEST_DISTANCE = 900;

static Place places[MAX_PLACES];
static int32_t place_count;

static bool is_ground(float x, float y) {
    return hl_map_tile(x, y) == HL_TILE_SOLID || hl_map_tile(x, y) == HL_TILE_UNHOOKABLE;
}

// How many of the hill's columns have a floor, with room to stand on it.
static int32_t floor_width(Place place) {
    int32_t columns = 0;
    for (int32_t i = 0; i < HILL_WIDTH / HL_TILE_SIZE; i++) {
        const float x = place.x - HILL_WIDTH / 2.0F + ((float)i + 0.5F) * TILE;
        columns += is_ground(x, place.y + 1) && hl_map_tile(x, place.y - 1) == HL_TILE_AIR &&
                   hl_map_tile(x, place.y - TILE - 1) == HL_TILE_AIR;
    }
    return columns;
}

// Adds the floor under a point, moved sideways to where it is widest.
static void add_place(float x, float y, int32_t least_width) {
    Place under = {hl_floor(x / TILE) * TILE, hl_floor(y / TILE + 1) * TILE};
    for (int32_t i = 0; i < MAX_DROP_TILES && !is_ground(x, under.y + 1); i++) {
        under.y += TILE;
    }
    Place best = under;
    int32_t widest = floor_width(best);
    for (int32_t shift = -3; shift <= 4; shift++) {
        const Place place = {under.x + (float)shift * TILE, under.y};
        if (floor_width(place) > widest) {
            widest = floor_width(place);
            best = place;
        }
    }
    if (widest >= least_width && place_count < MAX_PLACES) {
        places[place_count++] = best;
    }
}

// Players can get to spawns and pickups. Of a great many, some are enough.
static void add_places(int32_t least_width) {
    place_count = 0;
    for (int32_t i = 0; i < hl_pickup_count(); i += 1 + hl_pickup_count() / (MAX_PLACES / 2)) {
        add_place(hl_pickup_x(i), hl_pickup_y(i), least_width);
    }
    for (int32_t i = 0; i < hl_spawn_count(); i += 1 + hl_spawn_count() / (MAX_PLACES / 2)) {
        add_place(hl_spawn_x(i), hl_spawn_y(i), least_width);
    }
}

Place places_find(void) {
    add_places(7);
    if (place_count < 4) {
        add_places(0);
    }
    Place middle = {0, 0};
    for (int32_t i = 0; i < place_count; i++) {
        middle.x += places[i].x / (float)place_count;
        middle.y += places[i].y / (float)place_count;
    }
    Place best = places[0];
    for (int32_t i = 1; i < place_count; i++) {
        if (hl_distance(places[i].x, places[i].y, middle.x, middle.y) <
            hl_distance(best.x, best.y, middle.x, middle.y)) {
            best = places[i];
        }
    }
    return best;
}

Place places_choose_after(Place place) {
    Place best = place;
    float least_miss = BEST_DISTANCE * 100;
    for (int32_t i = 0; i < DRAWS && least_miss > BEST_DISTANCE / 3; i++) {
        const Place other = places[hl_random(place_count)];
        const float distance = hl_distance(other.x, other.y, place.x, place.y);
        if (distance > HILL_WIDTH && hl_abs(distance - BEST_DISTANCE) < least_miss) {
            least_miss = hl_abs(distance - BEST_DISTANCE);
            best = other;
        }
    }
    return best;
}
