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
