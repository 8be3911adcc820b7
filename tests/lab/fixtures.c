#include "tests/lab/fixtures.h"

#include "shared/base/log.h"
#include "shared/map/ascii_map.h"
#include "shared/map/map_finalise.h"
#include "shared/map/mark_limits.h"
#include "shared/sim/mode.h"

#include <stdio.h>

Map *fixture_arena_map(void) {
    static const char *const ROWS[] = {
        "########XXXXXXXX################################XXXXXXXX########",
        "#..............................................................#",
        "#..............................................................#",
        "#..r...r.......................7........................b...b..#",
        "##########...................######...................##########",
        "#..............................................................#",
        "#..............5...............................5...............#",
        "#............#####...........................#####.............#",
        "#..............................F...............................#",
        "#..a..@......................######......................@..a..#",
        "########................................................########",
        "#....................+....................+....................#",
        "#..................#####................#####..................#",
        "#..............................................................#",
        "#..R...r....3..................6...................3....b...B..#",
        "##############...............XXXXXX...............##############",
        "#..............................................................#",
        "#..............................................................#",
        "#..................@...4................4...@..................#",
        "#................########..............########................#",
        "#..............................................................#",
        "#..+..@...1...@...........@....2..7..@...........@.......@..+..#",
        "####################^^^##################^^^####################",
        "################################################################",
    };
    Error error;
    Map *map = ascii_map_parse(ROWS, COUNT_OF(ROWS), &error);
    assert(map != NULL);
    return map;
}

void fixture_add_mark(Map *map, int32_t left, int32_t top, int32_t right, int32_t bottom,
                      Mark mark) {
    for (int32_t row = top; row <= bottom; row++) {
        for (int32_t column = left; column <= right; column++) {
            mark.cell = map_cell(map, column, row);
            *LIST_ADD(map->marks.all) = mark;
        }
    }
    map_finalise(map);
}

Map *fixture_race_map(void) {
    static const char *const ROWS[] = {
        "################################################################",
        "#..............................................................#",
        "#..............................................................#",
        "#..............................................................#",
        "#..........#####...............................................#",
        "#..............................................................#",
        "#..............................................................#",
        "#..@.@...4..5..3...............................................#",
        "################################################################",
    };
    static const struct {
        int32_t column, top, bottom;
        Mark mark;
    } MARKS[] = {
        {7, 1, 7, {.kind = MARK_START}},
        {12, 4, 4, {.kind = MARK_HOOK_THROUGH}},
        {14, 1, 7, {.kind = MARK_WAYPOINT, .number = 1}},
        {16, 1, 7, {.kind = MARK_CHECKPOINT, .number = 1}},
        {17, 7, 7, {.kind = MARK_CHECKPOINT_EXIT, .number = 1}},
        {19, 1, 7, {.kind = MARK_SPEEDUP, .degrees = 350, .limit = 900, .accel = 20000}},
        {21, 1, 6, {.kind = MARK_SWITCHED_FREEZE, .seconds = 1}},
        {23, 1, 7, {.kind = MARK_UNFREEZE}},
        {25, 1, 1, {.kind = MARK_RECALL}},
        {27, 1, 7, {.kind = MARK_STOPPER, .ways = WAY_LEFT}},
        {31, 1, 7, {.kind = MARK_SWITCH_OFF, .number = 1, .seconds = 1}},
        {32, 1, 7, {.kind = MARK_DOOR, .number = 1}},
        {35, 1, 7, {.kind = MARK_WAYPOINT, .number = 2}},
        {37, 1, 7, {.kind = MARK_SOLO}},
        {40, 1, 7, {.kind = MARK_TELEPORT, .number = 1}},
        {48, 3, 6, {.kind = MARK_EXIT, .number = 1}},
        {51, 1, 7, {.kind = MARK_SOLO_END}},
        {57, 1, 7, {.kind = MARK_FINISH}},
    };
    Error error;
    Map *map = ascii_map_parse(ROWS, COUNT_OF(ROWS), &error);
    assert(map != NULL);
    for (int32_t i = 0; i < COUNT_OF(MARKS); i++) {
        fixture_add_mark(map, MARKS[i].column, MARKS[i].top, MARKS[i].column, MARKS[i].bottom,
                         MARKS[i].mark);
    }
    return map;
}

// One that only a race uses. Its number is 0 or 1, so that those which belong together do.
static Mark random_mark(Random *random, int32_t cell) {
    Mark mark = {cell, .kind = (uint8_t)random_int(random, 0, MARK_DRAGGER)};
    for (MarkField field = 0; field < MARK_FIELD_COUNT; field++) {
        const MarkRange range = mark_range(mark.kind, field);
        const bool is_small = field == MARK_FIELD_NUMBER || field == MARK_FIELD_SECONDS;
        Error error;
        mark_set(&mark, field,
                 random_int(random, range.min, is_small ? MIN(range.max, 1) : range.max), &error);
    }
    return mark;
}

Map *fixture_random_map(Random *random) {
    Map *map = map_create("rubble", 24, 16);
    const int32_t density = random_int(random, 5, 45);
    for (int32_t cell = 0; cell < map->width * map->height; cell++) {
        const int32_t roll = random_int(random, 0, 99);
        map->tiles[cell] =
            (uint8_t)(roll < density ? random_int(random, TILE_SOLID, TILE_UNHOOKABLE) : TILE_AIR);
        const Spot spot = {cell % map->width * TILE_SIZE + random_int(random, 0, TILE_SIZE - 1),
                           cell / map->width * TILE_SIZE + 16, .kind = PICKUP_WEAPON,
                           .weapon = WEAPON_NINJA};
        if (roll >= 95) {
            *(roll == 99 ? LIST_ADD(map->pickups) : LIST_ADD(map->spawns)) = spot;
        } else if (roll % 8 == 0) {
            *LIST_ADD(map->marks.all) = random_mark(random, cell);
        }
    }
    for (int32_t i = 0; i < 8 * (density % 4); i++) {
        TuneZone *zone = map_settings_edit_zone(&map->settings, (uint8_t)(i % 2));
        const MapTuning tuning = (MapTuning)random_int(random, 0, MAP_TUNING_COUNT - 1);
        tune_zone_set(zone, tuning, random_int(random, -1, 1) * (double)INT32_MAX, &(Error){""});
    }
    map_finalise(map);
    marks_remove_invalid(map);
    return map;
}

Map *fixture_hall_map(int32_t width) {
    Map *map = map_create("hall", width, 20);
    for (int32_t i = 0; i < width * map->height; i++) {
        const bool edge = i < width || i / width == 19 || i % width == 0 || i % width == width - 1;
        map->tiles[i] = edge ? TILE_SOLID : TILE_AIR;
    }
    *LIST_ADD(map->spawns) = (Spot){.x = 80, .y = HALL_STAND};
    *LIST_ADD(map->spawns) = (Spot){.x = width * TILE_SIZE - 80, .y = HALL_STAND};
    return map;
}

Tunings fixture_tunings(const char *tuning) {
    Tunings tunings = tunings_default();
    char assignment[64];
    for (int used = 0; tuning != NULL && sscanf(tuning, "%63s%n", assignment, &used) == 1;
         tuning += used) {
        Error error;
        const bool known = tunings_assign(&tunings, assignment, &error);
        assert(known);
    }
    return tunings;
}

TestNetwork *fixture_network(Map *map, const char *mode, int32_t bots, const char *tuning) {
    ServerConfig config = config_default();
    config.start.seed = 1;
    config.mode = mode_named(mode)->id;
    config.bots = bots;
    config.max_players = MAX_PLAYERS;
    config.tunings = fixture_tunings(tuning);
    log_set_level(LOG_ERROR);
    return test_network_create(&config, &(Rotation){.maps = {map}, .count = 1},
                               (ServerServices){0});
}

TestClient *fixture_client(TestNetwork *network, const char *name, LinkQuality quality) {
    TestClient *client = test_network_add_client(network, name, "", quality);
    test_network_run(network, 1.5);
    assert(client->model->state == CONNECTION_PLAYING);
    return client;
}

void fixture_place_tee(TestClient *client, double x, double y) {
    Tee *tee = &test_network_state(client->network)->tees[test_client_player(client)];
    tee->position = vec_from_units(x, y);
    tee->velocity = (Vec){0, 0};
    tee->life++;
}
