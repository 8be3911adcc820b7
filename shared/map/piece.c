#include "map/piece.h"

#include "base/memory.h"
#include "base/text.h"

static const struct {
    const char *name;
    Piece piece;
} MARKERS[] = {
    {"spawn", {.kind = PIECE_SPAWN}},
    {"spawn_red", {.kind = PIECE_SPAWN, .spot.team = TEAM_RED}},
    {"spawn_blue", {.kind = PIECE_SPAWN, .spot.team = TEAM_BLUE}},
    {"flag", {.kind = PIECE_FLAG, .spot.colour = 0xF5F0E1}},
    {"flag_red", {.kind = PIECE_FLAG, .spot = {.team = TEAM_RED, .colour = 0xE8483F}}},
    {"flag_blue", {.kind = PIECE_FLAG, .spot = {.team = TEAM_BLUE, .colour = 0x3D85F0}}},
    {"health", {.kind = PIECE_PICKUP, .spot.kind = PICKUP_HEALTH}},
    {"armor", {.kind = PIECE_PICKUP, .spot.kind = PICKUP_ARMOR}},
    {"armour", {.kind = PIECE_PICKUP, .spot.kind = PICKUP_ARMOR}},
};

Piece piece_named(const char *name) {
    for (Tile tile = TILE_AIR; tile < TILE_COUNT; tile++) {
        if (text_equal_ignoring_case(name, tile_name(tile))) {
            return (Piece){.kind = PIECE_TILE, .tile = tile};
        }
    }
    for (Weapon weapon = WEAPON_HAMMER; weapon < WEAPON_COUNT; weapon++) {
        if (text_equal_ignoring_case(name, weapon_name(weapon))) {
            return (Piece){.kind = PIECE_PICKUP, .spot = {.kind = PICKUP_WEAPON, .weapon = weapon}};
        }
    }
    for (int32_t i = 0; i < COUNT_OF(MARKERS); i++) {
        if (text_equal_ignoring_case(name, MARKERS[i].name)) {
            return MARKERS[i].piece;
        }
    }
    return (Piece){.kind = PIECE_UNKNOWN};
}

static bool add_spot(Spots *spots, int32_t limit, const char *what, Spot spot, Error *error) {
    if (spots->count == limit) {
        return FAIL(error, "more than %d %s", limit, what);
    }
    *LIST_ADD(*spots) = spot;
    return true;
}

bool piece_place(Map *map, const Piece *piece, int32_t x, int32_t y, Error *error) {
    if (x < 0 || y < 0 || x >= map->width * TILE_SIZE || y >= map->height * TILE_SIZE) {
        return FAIL(error, "it lies outside the map");
    }
    Spot spot = piece->spot;
    spot.x = x;
    spot.y = y;
    switch (piece->kind) {
    case PIECE_SPAWN:
        return add_spot(&map->spawns, MAP_MAX_SPAWNS, "spawns", spot, error);
    case PIECE_PICKUP:
        return add_spot(&map->pickups, MAP_MAX_PICKUPS, "pickups", spot, error);
    case PIECE_FLAG:
        return add_spot(&map->flags, MAP_MAX_FLAGS, "flags", spot, error);
    default:
        assert(piece->kind == PIECE_TILE);
        map->tiles[y / TILE_SIZE * map->width + x / TILE_SIZE] = (uint8_t)piece->tile;
        return true;
    }
}
