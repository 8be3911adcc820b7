#include "shared/map/map_check.h"

#include "shared/base/text.h"

static void add_tiles(cJSON *tiles, const Map *map) {
    int32_t counts[TILE_COUNT] = {0};
    for (int32_t i = 0; i < map->width * map->height; i++) {
        counts[map->tiles[i]]++;
    }
    for (Tile tile = TILE_SOLID; tile < TILE_COUNT; tile++) {
        cJSON_AddNumberToObject(tiles, tile_name(tile), counts[tile]);
    }
}

static void add_spawns(cJSON *spawns, const Map *map) {
    int32_t counts[TEAM_COUNT] = {0};
    for (int32_t i = 0; i < map->spawns.count; i++) {
        counts[map->spawns.items[i].team]++;
    }
    for (Team team = TEAM_NONE; team <= TEAM_BLUE; team++) {
        cJSON_AddNumberToObject(spawns, team == TEAM_NONE ? "any" : team_name(team), counts[team]);
    }
}

static void add_pickup(cJSON *pickups, const Map *map, Spot kind) {
    const char *name = pickup_name(&kind);
    int32_t count = 0;
    for (int32_t i = 0; i < map->pickups.count; i++) {
        count += text_equal(pickup_name(&map->pickups.items[i]), name);
    }
    cJSON_AddNumberToObject(pickups, name, count);
}

static void add_pickups(cJSON *pickups, const Map *map) {
    add_pickup(pickups, map, (Spot){.kind = PICKUP_HEALTH});
    add_pickup(pickups, map, (Spot){.kind = PICKUP_ARMOR});
    for (Weapon weapon = WEAPON_HAMMER; weapon < WEAPON_COUNT; weapon++) {
        add_pickup(pickups, map, (Spot){.kind = PICKUP_WEAPON, .weapon = weapon});
    }
}

// Only the kinds that occur.
static void add_marks(cJSON *marks, const Map *map) {
    int32_t counts[MARK_KIND_COUNT] = {0};
    for (int32_t i = 0; i < map->marks.all.count; i++) {
        counts[map->marks.all.items[i].kind]++;
    }
    for (MarkKind kind = 0; kind < MARK_KIND_COUNT; kind++) {
        if (counts[kind] > 0) {
            cJSON_AddNumberToObject(marks, mark_name(kind), counts[kind]);
        }
    }
}

cJSON *map_check_report(const Map *map) {
    cJSON *report = cJSON_CreateObject();
    cJSON_AddNumberToObject(report, "width", map->width);
    cJSON_AddNumberToObject(report, "height", map->height);
    add_tiles(cJSON_AddObjectToObject(report, "tiles"), map);
    add_spawns(cJSON_AddObjectToObject(report, "spawns"), map);
    cJSON_AddNumberToObject(report, "flags", map->flags.count);
    add_pickups(cJSON_AddObjectToObject(report, "pickups"), map);
    if (map->marks.all.count > 0) {
        add_marks(cJSON_AddObjectToObject(report, "marks"), map);
    }
    cJSON *unsupported = cJSON_AddArrayToObject(report, "unsupported");
    for (int32_t i = 0; i < map->unsupported.count; i++) {
        cJSON_AddItemToArray(unsupported, cJSON_CreateString(map->unsupported.items[i].text));
    }
    return report;
}
