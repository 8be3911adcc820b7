// The match that is being played: the world, its map, and what feeds and records its steps.
#pragma once

#include "server/bots/bots.h"
#include "server/config/rotation.h"
#include "server/net/download_sender.h"
#include "shared/base/hash.h"
#include "shared/replay/run/run_recorder.h"
#include "shared/sim/practice.h"

// What the mod with rules has set, outside the world.
typedef struct {
    Tunings tunings; // TUNING_UNSET where the host's value holds
    bool locks_teams;
    ModData state; // as last sent: MOD_DATA_SHARED, or MOD_DATA_OFF once it has been switched off
} ModOverrides;

typedef struct {
    Rotation rotation;
    Ruleset ruleset; // with references to its mods
    Package package; // the rotation's, for the current map
    uint64_t map_hash;
    Tick first_tick; // on this map
    World *world;
    PlayerTunings *tunings; // those in force: the host's, and over them the mod's
    MutatorSet mutators;    // that those were made with
    ModOverrides mod;
    bool teams_locked; // by staff: only they move players, and nothing is balanced
    PositionHistory history;
    Events events; // since the last snapshot
    Input inputs[MAX_PLAYERS];
    RunRecorder *recorder; // created and destroyed by race/attempts.h; NULL under a mod's rules
    Bots *bots;
    PracticeMemory *practice;
    uint32_t bots_added;
    Random random;
    bool has_tournament;      // one is running, and it alone says who plays where
    bool results_are_managed; // see results.h
    int32_t matches_to_stay;  // the rotation moves on once the main stage has finished more
} Game;

// `game` must be zeroed. It takes over the maps, and has no match until game_load_map.
void game_init(Game *game, const Rotation *maps, uint32_t seed);
void game_release(Game *game);

// Starts an empty world on that map of the rotation. An open lobby stays open, and a pause ends.
void game_load_map(Game *game, const ServerConfig *config, int32_t index);

// False under a mode or a mod that only the rotation, or the map, has chosen.
bool game_plays_hosts_mode(const Game *game, const ServerConfig *config);

// Call after the config's tunings or the mod's have changed.
void game_update_tunings(Game *game, const ServerConfig *config);

// `state` is MOD_DATA_SHARED for a mod that is about to start, or MOD_DATA_OFF.
void game_clear_mod_overrides(Game *game, ModDataKind state);

// Of the mod whose rules hold there, or else of the stage's mode.
const char *game_mode_name(const Game *game, StageId stage);
const char *game_mode_title(const Game *game, StageId stage);

// Takes one step with `inputs`.
void game_step(Game *game);

// The index of the rotation's next map, or -1 if the map stays.
int32_t game_upcoming_map(const Game *game, const ServerConfig *config);

// The index of the map to change to, once the main stage's match is over; otherwise -1.
int32_t game_next_map(const Game *game, const ServerConfig *config);

static inline CommandResult game_apply(Game *game, CommandKind kind, PlayerId id, int32_t value) {
    const Command command = {kind, id, value};
    return game->recorder != NULL ? run_recorder_apply(game->recorder, command, &game->events)
                                  : world_apply(game->world, command, &game->events);
}

static inline bool game_mod_has_failed(const Game *game) {
    return game->mod.state.kind == MOD_DATA_OFF;
}

static inline bool game_has_mod_rules(const Game *game) {
    return ruleset_rules_slot(&game->ruleset) >= 0 && !game_mod_has_failed(game);
}

static inline const State *game_state(const Game *game) {
    return world_state(game->world);
}

static inline Tick game_last_tick(const Game *game) {
    return game_state(game)->step / STEPS_PER_TICK;
}

static inline Downloads game_downloads(const Game *game) {
    return (Downloads){game->first_tick, &game->ruleset, &game->package};
}

// Differs for each match on the main stage.
static inline uint64_t game_match_number(const Game *game, StageId stage) {
    return (uint64_t)game->first_tick << 32 | (uint32_t)game_state(game)->stages[stage].matches;
}
