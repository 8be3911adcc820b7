#include "server/game/game.h"

#include "shared/base/log.h"
#include "shared/sim/mode.h"

#include <string.h>

void game_init(Game *game, const Rotation *maps, uint32_t seed) {
    game->rotation = *maps;
    game->world = NEW(World);
    game->random.seed = seed;
}

void game_release(Game *game) {
    bots_destroy(game->bots);
    free(game->world);
    rotation_release(&game->rotation);
}

void game_reset_bots(Game *game, const Tunings *tunings) {
    if (game->bots != NULL) {
        bots_destroy(game->bots);
    }
    game->bots = bots_create(game->world->map, tunings, (uint32_t)random_next(&game->random));
}

void game_load_map(Game *game, const ServerConfig *config, int32_t index) {
    Rotation *rotation = &game->rotation;
    Rotation old_extra = {0};
    if (index != EXTRA_MAP) {
        rotation_swap(rotation, EXTRA_MAP, &old_extra);
        rotation->turn = index;
    }
    rotation->current = index;
    const Map *map = rotation->maps[index];
    const uint32_t step = game_state(game)->step;
    memset(game->world, 0, sizeof *game->world);
    world_init(game->world, map, &config->tunings, config->mode,
               (uint32_t)random_next(&game->random));
    // Ticks continue from map to map, so that a late packet is never taken for a new one. Two
    // changes within a tick skip one, so that their first ticks differ too.
    world_edit(game->world)->step =
        step + (game->first_tick > step / STEPS_PER_TICK ? STEPS_PER_TICK : 0);
    game->first_tick = game_last_tick(game) + 1;
    map_file_prepare(&rotation->files[index], map);
    game->package = rotation->files[index].package;
    game->map_hash = rotation->files[index].hash;
    game->history = (PositionHistory){0};
    game->events.count = 0;
    game_reset_bots(game, &config->tunings);
    rotation_release(&old_extra);
    log_info("playing %s on %s", mode_with_id(config->mode)->name, map->name);
}

void game_step(Game *game) {
    const int32_t earlier = game->events.count;
    world_step(game->world, &(StepParams){.inputs = game->inputs, .history = &game->history},
               &game->events);
    run_recorder_step(game->recorder, &game->history, game->events.items + earlier,
                      game->events.count - earlier);
}

int32_t game_next_map(const Game *game, const ServerConfig *config) {
    const Rotation *rotation = &game->rotation;
    const int32_t next = (rotation->turn + 1) % rotation->count;
    const bool is_due = game_state(game)->stages[MAIN_STAGE].matches > 0 &&
                        next != rotation->current &&
                        (rotation->count > 1 || config_has_rotation(config));
    return is_due ? next : -1;
}
