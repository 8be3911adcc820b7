#include "lab/grounds.h"

#include "base/log.h"
#include "map/rows.h"
#include "sim/mode.h"

#include <stdio.h>

Map *ground_arena(void) {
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
    Map *map = map_from_rows(ROWS, COUNT_OF(ROWS), &error);
    assert(map != NULL);
    return map;
}

void ground_mark(Map *map, int32_t left, int32_t top, int32_t right, int32_t bottom, Mark mark) {
    for (int32_t row = top; row <= bottom; row++) {
        for (int32_t column = left; column <= right; column++) {
            mark.cell = map_cell(map, column, row);
            *LIST_ADD(map->marks.all) = mark;
        }
    }
    marks_settle(&map->marks);
}

Map *ground_course(void) {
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
    Map *map = map_from_rows(ROWS, COUNT_OF(ROWS), &error);
    assert(map != NULL);
    for (int32_t i = 0; i < COUNT_OF(MARKS); i++) {
        ground_mark(map, MARKS[i].column, MARKS[i].top, MARKS[i].column, MARKS[i].bottom,
                    MARKS[i].mark);
    }
    return map;
}

Map *ground_hall(int32_t width) {
    Map *map = map_create("hall", width, 20);
    for (int32_t i = 0; i < width * map->height; i++) {
        const bool edge = i < width || i / width == 19 || i % width == 0 || i % width == width - 1;
        map->tiles[i] = edge ? TILE_SOLID : TILE_AIR;
    }
    *LIST_ADD(map->spawns) = (Spot){.x = 80, .y = HALL_STAND};
    *LIST_ADD(map->spawns) = (Spot){.x = width * TILE_SIZE - 80, .y = HALL_STAND};
    return map;
}

Tunings ground_tunings(const char *tuning) {
    Tunings tunings = tunings_standard();
    char assignment[64];
    for (int used = 0; tuning != NULL && sscanf(tuning, "%63s%n", assignment, &used) == 1;
         tuning += used) {
        Error error;
        const bool known = tunings_assign(&tunings, assignment, &error);
        assert(known);
    }
    return tunings;
}

Party *ground_party(Map *map, const char *mode, int32_t bots, const char *tuning) {
    ServerConfig config = config_default();
    config.start.seed = 1;
    config.mode = mode_named(mode)->id;
    config.bots = bots;
    config.max_players = MAX_PLAYERS;
    config.tunings = ground_tunings(tuning);
    log_set_level(LOG_ERROR);
    return party_create(&config, &(Rotation){.maps = {map}, .count = 1}, (ServerServices){0});
}

Guest *ground_guest(Party *party, const char *name, LinkQuality quality) {
    Guest *guest = party_invite(party, name, "", quality);
    party_run(party, 1.5);
    assert(guest->model->state == CONNECTION_PLAYING);
    return guest;
}

void ground_place(Guest *guest, double x, double y) {
    Tee *tee = &party_state(guest->party)->tees[guest_player(guest)];
    tee->position = vec_from_units(x, y);
    tee->velocity = (Vec){0, 0};
    tee->life++;
}
