#include "map/map.h"

#include "base/hash.h"
#include "base/memory.h"
#include "base/text.h"

#include <string.h>

Map *map_create(const char *name, int32_t width, int32_t height) {
    assert(width >= 1 && width <= MAP_MAX_SIDE && height >= 1 && height <= MAP_MAX_SIDE);
    Map *map = NEW(Map);
    text_copy(map->name, sizeof map->name, name);
    map->width = width;
    map->height = height;
    map->tiles = memory_new((size_t)width, (size_t)height);
    return map;
}

static void copy_spots(Spots *copy, const Spots *spots) {
    for (int32_t i = 0; i < spots->count; i++) {
        *LIST_ADD(*copy) = spots->items[i];
    }
}

Map *map_copy(const Map *map) {
    Map *copy = map_create(map->name, map->width, map->height);
    memcpy(copy->tiles, map->tiles, (size_t)map->width * (size_t)map->height);
    copy_spots(&copy->spawns, &map->spawns);
    copy_spots(&copy->pickups, &map->pickups);
    copy_spots(&copy->flags, &map->flags);
    return copy;
}

void map_destroy(Map *map) {
    if (map != NULL) {
        free(map->tiles);
        free(map->spawns.items);
        free(map->pickups.items);
        free(map->flags.items);
        free(map);
    }
}

static uint64_t hash_spots(uint64_t hash, const Spots *spots) {
    for (int32_t i = 0; i < spots->count; i++) {
        const Spot *spot = &spots->items[i];
        hash = hash_add(hash_add(hash, (uint32_t)spot->x), (uint32_t)spot->y);
        hash = hash_add(hash_add(hash_add(hash, spot->team), spot->kind), spot->weapon);
    }
    return hash_add(hash, (uint64_t)spots->count);
}

uint64_t map_hash(const Map *map) {
    const size_t area = (size_t)map->width * (size_t)map->height;
    const uint64_t hash = hash_bytes((uint64_t)map->width, map->tiles, area);
    return hash_spots(hash_spots(hash_spots(hash, &map->spawns), &map->pickups), &map->flags);
}

const char *tile_name(Tile tile) {
    static const char *const NAMES[TILE_COUNT] = {"air", "solid", "unhookable", "death"};
    return NAMES[tile];
}

const char *team_name(Team team) {
    static const char *const NAMES[TEAM_COUNT] = {"none", "red", "blue", "spectators"};
    return NAMES[team];
}

const char *weapon_name(Weapon weapon) {
    static const char *const NAMES[WEAPON_COUNT] = {"none",    "hammer", "pistol", "shotgun",
                                                    "grenade", "laser",  "puller", "ninja"};
    return NAMES[weapon];
}

const char *pickup_name(const Spot *pickup) {
    return pickup->kind == PICKUP_HEALTH  ? "health"
           : pickup->kind == PICKUP_ARMOR ? "armor"
                                          : weapon_name(pickup->weapon);
}
