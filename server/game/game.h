// The match that is being played: the world, its map, and what feeds and records its steps.
#pragma once

#include "server/bots/bots.h"
#include "server/config/rotation.h"
#include "shared/base/hash.h"
#include "shared/replay/run/run_recorder.h"
#include "shared/sim/command.h"

typedef struct {
    Rotation rotation;
    Package package; // the rotation's, for the current map
    uint64_t map_hash;
    Tick first_tick; // on this map
    World *world;
    PositionHistory history;
    Events events; // since the last snapshot
    Input inputs[MAX_PLAYERS];
    RunRecorder *recorder; // created and destroyed by race/attempts.h
    Bots *bots;
    uint32_t bots_added;
    Random random;
} Game;

// `game` must be zeroed. It takes over the maps, and has no match until game_load_map.
void game_init(Game *game, const Rotation *maps, uint32_t seed);
void game_release(Game *game);

// Starts an empty world on that map of the rotation.
void game_load_map(Game *game, const ServerConfig *config, int32_t index);

// Replaces the bots' state with an empty one, for the current map.
void game_reset_bots(Game *game, const Tunings *tunings);

// Takes one step with `inputs`.
void game_step(Game *game);

// The index of the map to change to, once the main stage's match is over; otherwise -1.
int32_t game_next_map(const Game *game, const ServerConfig *config);

static inline CommandResult game_apply(Game *game, CommandKind kind, PlayerId id, int32_t value) {
    return run_recorder_apply(game->recorder, (Command){kind, id, value}, &game->events);
}

static inline const State *game_state(const Game *game) {
    return world_state(game->world);
}

static inline Tick game_last_tick(const Game *game) {
    return game_state(game)->step / STEPS_PER_TICK;
}

// Differs for each match on the main stage.
static inline uint64_t game_match_number(const Game *game) {
    return (uint64_t)game->first_tick << 32 |
           (uint32_t)game_state(game)->stages[MAIN_STAGE].matches;
}
