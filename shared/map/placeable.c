#include "shared/map/placeable.h"

#include "shared/base/memory.h"
#include "shared/base/text.h"
#include "shared/map/mark_limits.h"

static const struct {
    const char *name;
    Placeable placeable;
} SPOTS[] = {
    {"spawn", {.kind = PLACEABLE_SPAWN}},
    {"spawn_red", {.kind = PLACEABLE_SPAWN, .spot.team = TEAM_RED}},
    {"spawn_blue", {.kind = PLACEABLE_SPAWN, .spot.team = TEAM_BLUE}},
    {"flag", {.kind = PLACEABLE_FLAG, .spot.colour = 0xF5F0E1}},
    {"flag_red", {.kind = PLACEABLE_FLAG, .spot = {.team = TEAM_RED, .colour = 0xE8483F}}},
    {"flag_blue", {.kind = PLACEABLE_FLAG, .spot = {.team = TEAM_BLUE, .colour = 0x3D85F0}}},
    {"health", {.kind = PLACEABLE_PICKUP, .spot.kind = PICKUP_HEALTH}},
    {"armor", {.kind = PLACEABLE_PICKUP, .spot.kind = PICKUP_ARMOR}},
};

Placeable placeable_named(const char *name) {
    name = text_equal_ignoring_case(name, "armour") ? "armor" : name;
    for (Tile tile = TILE_AIR; tile < TILE_COUNT; tile++) {
        if (text_equal_ignoring_case(name, tile_name(tile))) {
            return (Placeable){.kind = PLACEABLE_TILE, .tile = tile};
        }
    }
    for (Weapon weapon = WEAPON_HAMMER; weapon < WEAPON_COUNT; weapon++) {
        if (text_equal_ignoring_case(name, weapon_name(weapon))) {
            return (Placeable){.kind = PLACEABLE_PICKUP,
                               .spot = {.kind = PICKUP_WEAPON, .weapon = weapon}};
        }
    }
    for (int32_t i = 0; i < COUNT_OF(SPOTS); i++) {
        if (text_equal_ignoring_case(name, SPOTS[i].name)) {
            return SPOTS[i].placeable;
        }
    }
    for (MarkKind kind = 0; kind < MARK_KIND_COUNT; kind++) {
        if (text_equal_ignoring_case(name, mark_name(kind))) {
            return (Placeable){.kind = PLACEABLE_MARK, .mark = mark_default(kind)};
        }
    }
    return (Placeable){.kind = PLACEABLE_UNKNOWN};
}

const char *placeable_name_at(int32_t index) {
    const int32_t spot = index - TILE_COUNT;
    const int32_t weapon = spot - COUNT_OF(SPOTS) + WEAPON_HAMMER;
    const int32_t mark = weapon - WEAPON_COUNT;
    return index < TILE_COUNT       ? tile_name((Tile)index)
           : spot < COUNT_OF(SPOTS) ? SPOTS[spot].name
           : weapon < WEAPON_COUNT  ? weapon_name((Weapon)weapon)
           : mark < MARK_KIND_COUNT ? mark_name((MarkKind)mark)
                                    : NULL;
}

static int32_t swap_ways(int32_t ways, int32_t a, int32_t b) {
    return (ways & ~(a | b)) | ((ways & a) != 0 ? b : 0) | ((ways & b) != 0 ? a : 0);
}

Mark mark_flipped(Mark mark, uint8_t flips) {
    int32_t degrees = mark.degrees;
    int32_t ways = mark.ways;
    if ((flips & CELL_SWAP_XY) != 0) {
        degrees = 90 - degrees;
        ways = swap_ways(swap_ways(ways, WAY_LEFT, WAY_UP), WAY_RIGHT, WAY_DOWN);
    }
    if ((flips & CELL_FLIP_X) != 0) {
        degrees = 180 - degrees;
        ways = swap_ways(ways, WAY_LEFT, WAY_RIGHT);
    }
    if ((flips & CELL_FLIP_Y) != 0) {
        degrees = -degrees;
        ways = swap_ways(ways, WAY_UP, WAY_DOWN);
    }
    mark.degrees =
        (uint16_t)(mark_range(mark.kind, MARK_FIELD_DEGREES).max > 0 ? (degrees + 720) % 360 : 0);
    mark.ways = (uint8_t)ways;
    mark.turn =
        (int16_t)(__builtin_parity(flips & (CELL_SWAP_XY | CELL_FLIP_X | CELL_FLIP_Y)) ? -mark.turn
                                                                                       : mark.turn);
    return mark;
}

static bool add_spot(Spots *spots, int32_t limit, const char *what, Spot spot, Error *error) {
    if (spots->count == limit) {
        return FAIL(error, "more than %d %s", limit, what);
    }
    *LIST_ADD(*spots) = spot;
    return true;
}

bool placeable_add_to_map(Map *map, const Placeable *placeable, int32_t x, int32_t y,
                          Error *error) {
    if (x < 0 || y < 0 || x >= map->width * TILE_SIZE || y >= map->height * TILE_SIZE) {
        return FAIL(error, "it lies outside the map");
    }
    Spot spot = placeable->spot;
    spot.x = x;
    spot.y = y;
    switch (placeable->kind) {
    case PLACEABLE_SPAWN:
        return add_spot(&map->spawns, MAP_MAX_SPAWNS, "spawns", spot, error);
    case PLACEABLE_PICKUP:
        return add_spot(&map->pickups, MAP_MAX_PICKUPS, "pickups", spot, error);
    case PLACEABLE_FLAG:
        return add_spot(&map->flags, MAP_MAX_FLAGS, "flags", spot, error);
    default:
        assert(placeable->kind == PLACEABLE_TILE);
        map->tiles[y / TILE_SIZE * map->width + x / TILE_SIZE] = (uint8_t)placeable->tile;
        return true;
    }
}
