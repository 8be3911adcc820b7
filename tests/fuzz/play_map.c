#include "tests/fuzz/play_map.h"

#include "server/bots/bots.h"
#include "shared/map/map_check.h"
#include "shared/map/map_pack.h"
#include "shared/sim/mode.h"
#include "shared/units/units.h"
#include "tests/lab/random_input.h"
#include "tests/lab/sandbox.h"

// A larger map is only slower, and finds nothing more.
enum { MAX_PLAYED_CELLS = 1 << 16, PLAYERS = 4, STEPS = 12 };

// Whatever a server can load, its clients must accept.
static void check_packing(const Map *map) {
    const Bytes packed = map_pack(map);
    Error error;
    Map *copy = map_unpack(packed.data, packed.size, &error);
    assert(copy != NULL && map_hash(copy) == map_hash(map));
    map_destroy(copy);
    free(packed.data);
}

// A few steps are too short to walk anywhere, so the tees are placed on marks.
static void play(const Map *map, const char *mode) {
    if (!mode_fits(mode_named(mode), map)) {
        return;
    }
    Sandbox *sandbox = sandbox_create(map_copy(map), mode, NULL, 1);
    RandomInput random_input = {.random.seed = 1};
    for (int32_t i = 0; i < PLAYERS; i++) {
        sandbox_join(sandbox, false);
    }
    for (int32_t step = 0; step < STEPS; step++) {
        const PlayerId id = step % PLAYERS;
        Tee *tee = sandbox_tee(sandbox, id);
        if (map->marks.all.count > 0 && tee->state == TEE_ALIVE) {
            const int32_t cell =
                map->marks.all.items[random_int(&random_input.random, 0, map->marks.all.count - 1)]
                    .cell;
            const int32_t row = cell / map->width;
            if (!tile_is_wall((Tile)map->tiles[cell])) {
                tee->position =
                    vec_from_units((cell % map->width + 0.5) * TILE_SIZE, (row + 0.5) * TILE_SIZE);
            }
        }
        sandbox->inputs[id] = random_input_next(&random_input);
        sandbox_step(sandbox);
    }
    sandbox_destroy(sandbox);
}

bool play_map(Map *map) {
    Error error;
    const bool playable = map != NULL && map_check_playable(map, &error);
    if (playable && map->width * map->height <= MAX_PLAYED_CELLS) {
        cJSON_Delete(map_check_report(map));
        check_packing(map);
        play(map, "race");
        play(map, mode_fits(mode_named("ctf"), map) ? "ctf" : "dm");
        const Tunings tunings = tunings_default();
        bots_destroy(bots_create(map, &tunings, 1));
    }
    map_destroy(map);
    return playable;
}
