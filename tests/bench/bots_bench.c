// What bots_think costs for each tick of a match, on the shipped maps and on the largest possible.
#include "server/bots/bots.h"
#include "shared/base/clock.h"
#include "shared/base/hash.h"
#include "shared/base/log.h"
#include "shared/base/memory.h"
#include "shared/map/map_load.h"
#include "tests/lab/sandbox.h"

#include <stdio.h>

enum { SEED = 1, LEDGE_ROWS = 9, LEDGE_COLUMNS = 24, LEDGE_LENGTH = 12, SETTLED_SIDE = 400 };

static int by_size(const void *a, const void *b) {
    const Seconds first = *(const Seconds *)a;
    const Seconds second = *(const Seconds *)b;
    return (first > second) - (first < second);
}

static Spot on_some_ledge(Random *random) {
    const int32_t column = random_int(random, 1, SETTLED_SIDE / LEDGE_COLUMNS) * LEDGE_COLUMNS +
                           random_int(random, 0, LEDGE_LENGTH - 1);
    const int32_t row = random_int(random, 1, SETTLED_SIDE / LEDGE_ROWS) * LEDGE_ROWS - 1;
    return (Spot){.x = column * TILE_SIZE + TILE_SIZE / 2, .y = row * TILE_SIZE + TILE_SIZE / 2};
}

// Ledges all over. Spawns and pickups are in one corner, so that the bots meet.
static Map *largest_map(void) {
    Map *map = map_create("4096x4096", 4096, 4096);
    for (int32_t row = 0; row < map->height; row += LEDGE_ROWS) {
        const bool floor = row > SETTLED_SIDE && row <= SETTLED_SIDE + LEDGE_ROWS;
        for (int32_t column = 0; column < map->width; column++) {
            const bool solid = floor || column % LEDGE_COLUMNS < LEDGE_LENGTH;
            map->tiles[row * map->width + column] = solid ? TILE_SOLID : TILE_AIR;
        }
    }
    Random random = {.seed = SEED};
    for (int32_t i = 0; i < MAP_MAX_PICKUPS; i++) {
        Spot pickup = on_some_ledge(&random);
        pickup.kind = (PickupKind)random_int(&random, PICKUP_HEALTH, PICKUP_WEAPON);
        if (pickup.kind == PICKUP_WEAPON) {
            pickup.weapon = (Weapon)random_int(&random, WEAPON_SHOTGUN, WEAPON_PULLER);
        }
        *LIST_ADD(map->pickups) = pickup;
    }
    for (int32_t i = 0; i < MAX_PLAYERS; i++) {
        *LIST_ADD(map->spawns) = on_some_ledge(&random);
    }
    return map;
}

// Takes ownership of the map.
static void measure(Map *map, const char *mode, int32_t count, int32_t seconds) {
    Tunings tunings = tunings_default();
    tunings.values[TUNING_score_limit] = tuning_info(TUNING_score_limit)->max;
    Sandbox *game = sandbox_create(map, mode, &tunings, SEED);
    const Seconds before = clock_now();
    Bots *bots = bots_create(map, &tunings, SEED);
    const Seconds creation = clock_now() - before;
    for (int32_t i = 0; i < count; i++) {
        bots_add(bots, sandbox_join(game, true), (Skill)(i % SKILL_COUNT));
    }
    const int32_t ticks = seconds * TICKS_PER_SECOND;
    Seconds *costs = NEW_ARRAY(Seconds, ticks);
    Seconds total = 0;
    for (int32_t step = 0; step < ticks * STEPS_PER_TICK; step++) {
        const Seconds start = clock_now();
        bots_think(bots, sandbox_state(game), game->inputs);
        const Seconds cost = clock_now() - start;
        costs[step / STEPS_PER_TICK] += cost;
        total += cost;
        sandbox_step(game);
    }
    qsort(costs, (size_t)ticks, sizeof *costs, by_size);
    printf("%-10s %-4s %4d %8.2f %8.2f %8.2f %8.2f\n", map->name, mode, count, 1e3 * creation,
           1e3 * total / ticks, 1e3 * costs[ticks * 99 / 100], 1e3 * costs[ticks - 1]);
    free(costs);
    bots_destroy(bots);
    sandbox_destroy(game);
}

int main(void) {
    static const struct {
        const char *map, *mode;
        int32_t bots, seconds;
    } MATCHES[] = {
        {"quarry", "dm", 16, 120}, {"ravine", "ctf", 16, 120}, {"ravine", "ctf", 64, 30}};
    printf("Milliseconds for bots_create, and for the bots' thinking in one tick of two steps\n");
    printf("%-10s %-4s %4s %8s %8s %8s %8s\n", "map", "mode", "bots", "create", "mean", "p99",
           "worst");
    for (int32_t i = 0; i < COUNT_OF(MATCHES); i++) {
        Error error;
        Map *map = map_load_shipped(MATCHES[i].map, &error);
        if (map == NULL) {
            log_error("%s", error.text);
            return EXIT_FAILED;
        }
        measure(map, MATCHES[i].mode, MATCHES[i].bots, MATCHES[i].seconds);
    }
    measure(largest_map(), "dm", 16, 60);
    measure(largest_map(), "dm", MAX_PLAYERS, 20);
    return EXIT_DONE;
}
