#include "shared/map/map.h"

#include "shared/base/hash.h"
#include "shared/base/memory.h"
#include "shared/base/text.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

bool map_check_size(int64_t width, int64_t height, Error *error) {
    if (MIN(width, height) < 1 || MAX(width, height) > MAP_MAX_SIDE) {
        return FAIL(error, "it is %lld x %lld tiles, but must be from 1 to %d each way",
                    (long long)width, (long long)height, MAP_MAX_SIDE);
    }
    return width * height <= MAP_MAX_AREA ||
           FAIL(error, "it is %lld x %lld tiles, which is more than %d in all", (long long)width,
                (long long)height, MAP_MAX_AREA);
}

Map *map_create(const char *name, int32_t width, int32_t height) {
    assert(map_check_size(width, height, &(Error){""}));
    Map *map = NEW(Map);
    text_copy(map->name, sizeof map->name, name);
    map->width = width;
    map->height = height;
    map->tiles = memory_new((size_t)width, (size_t)height);
    map->design.uses_theme = true;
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
    copy->has_freeze = map->has_freeze;
    copy->players = map->players;
    copy_spots(&copy->spawns, &map->spawns);
    copy_spots(&copy->pickups, &map->pickups);
    copy_spots(&copy->flags, &map->flags);
    marks_copy(&copy->marks, &map->marks);
    design_copy(&copy->design, &map->design);
    for (int32_t i = 0; i < map->unsupported.count; i++) {
        *LIST_ADD(copy->unsupported) = map->unsupported.items[i];
    }
    map_settings_copy(&copy->settings, &map->settings);
    machines_copy(&copy->machines, &map->machines);
    portals_build(&copy->portals, &copy->marks, copy->width);
    return copy;
}

void map_destroy(Map *map) {
    if (map != NULL) {
        free(map->tiles);
        free(map->portals.items);
        free(map->spawns.items);
        free(map->pickups.items);
        free(map->flags.items);
        marks_release(&map->marks);
        machines_release(&map->machines);
        map_settings_release(&map->settings);
        design_release(&map->design);
        free(map->unsupported.items);
        free(map);
    }
}

void map_note_unsupported(Map *map, const char *format, ...) {
    if (map->unsupported.count == MAP_MAX_NOTES) {
        return;
    }
    char text[2 * MAP_NOTE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);

    MapNote note = {0};
    text_copy(note.text, sizeof note.text, text);
    for (int32_t i = 0; i < map->unsupported.count; i++) {
        if (text_equal(map->unsupported.items[i].text, note.text)) {
            return;
        }
    }
    const bool is_last = map->unsupported.count == MAP_MAX_NOTES - 1;
    *LIST_ADD(map->unsupported) = is_last ? (MapNote){"and more"} : note;
}

bool map_check_playable(const Map *map, Error *error) {
    for (int32_t i = 0; i < map->spawns.count; i++) {
        const int32_t column = map->spawns.items[i].x / TILE_SIZE;
        const int32_t row = map->spawns.items[i].y / TILE_SIZE;
        if (!tile_is_open(map_tile(map, column, row))) {
            return FAIL(error, "the spawn at column %d, row %d is inside a %s tile", column, row,
                        tile_name(map_tile(map, column, row)));
        }
    }
    return map->spawns.count > 0 || FAIL(error, "the map has no spawn");
}

const char *map_title(const Map *map) {
    return map->design.title[0] != '\0' ? map->design.title : map->name;
}

DesignPoint map_thumbnail_centre(const Map *map) {
    if (map->design.has_thumbnail) {
        return map->design.thumbnail;
    }
    if (map->design.landmarks.count > 0) {
        const DesignBox box = map->design.landmarks.items[0].box;
        return (DesignPoint){box.x + box.width / 2, box.y + box.height / 2};
    }
    const Spots *spawns = &map->spawns;
    DesignPoint middle = {0};
    for (int32_t i = 0; i < spawns->count; i++) {
        middle.x += (float)spawns->items[i].x / (float)spawns->count;
        middle.y += (float)spawns->items[i].y / (float)spawns->count;
    }
    // The middle itself may lie deep in rock.
    DesignPoint nearest = middle;
    float min_distance = INFINITY;
    for (int32_t i = 0; i < spawns->count; i++) {
        const DesignPoint spawn = {(float)spawns->items[i].x, (float)spawns->items[i].y};
        const float distance = hypotf(spawn.x - middle.x, spawn.y - middle.y);
        if (distance < min_distance) {
            min_distance = distance;
            nearest = spawn;
        }
    }
    return nearest;
}

static uint64_t hash_spots(uint64_t hash, const Spots *spots) {
    for (int32_t i = 0; i < spots->count; i++) {
        const Spot *spot = &spots->items[i];
        hash = hash_add(hash_add(hash, (uint32_t)spot->x), (uint32_t)spot->y);
        hash = hash_add(hash_add(hash_add(hash, spot->team), spot->kind), spot->weapon);
        hash = spot->number != 0 ? hash_add(hash, spot->number) : hash;
    }
    return hash_add(hash, (uint64_t)spots->count);
}

uint64_t map_hash(const Map *map) {
    const size_t area = (size_t)map->width * (size_t)map->height;
    uint64_t hash = hash_bytes((uint64_t)map->width, map->tiles, area);
    hash = map_settings_hash(marks_hash(hash, &map->marks), &map->settings);
    return hash_spots(hash_spots(hash_spots(hash, &map->spawns), &map->pickups), &map->flags);
}

const char *tile_name(Tile tile) {
    static const char *const NAMES[TILE_COUNT] = {"air", "solid", "unhookable", "death", "freeze"};
    return NAMES[tile];
}

const char *team_name(Team team) {
    static const char *const NAMES[TEAM_COUNT] = {"none", "red", "blue", "spectators"};
    return NAMES[team];
}

const char *weapon_name(Weapon weapon) {
#define NAME_OF(NAME, name) #name,
    static const char *const NAMES[] = {"none", WEAPON_LIST(NAME_OF)};
#undef NAME_OF
    return NAMES[weapon];
}

const char *pickup_name(const Spot *pickup) {
    return pickup->kind == PICKUP_HEALTH  ? "health"
           : pickup->kind == PICKUP_ARMOR ? "armor"
                                          : weapon_name(pickup->weapon);
}
