// A game with no server: set `inputs`, step, and inspect the state.
#pragma once

#include "shared/replay/run/run_recorder.h"

typedef struct {
    Map *map;
    World world;
    PositionHistory history;
    Input inputs[MAX_PLAYERS];
    Events events; // of the last step, and of commands since
    uint64_t shuffle;
    RunRecorder *recorder; // of `world`; may be NULL, and is the caller's to destroy
} Sandbox;

// Takes ownership of the map. `tunings` may be NULL for the standard ones.
Sandbox *sandbox_create(Map *map, const char *mode, const Tunings *tunings, uint32_t seed);
void sandbox_destroy(Sandbox *sandbox);

CommandResult sandbox_apply(Sandbox *sandbox, Command command);

// Joins a player, who spawns by the rules.
PlayerId sandbox_join(Sandbox *sandbox, bool bot);

// Joins a player and puts their fresh tee at rest at a point, in world units. This takes a step.
PlayerId sandbox_place(Sandbox *sandbox, double x, double y);

void sandbox_step(Sandbox *sandbox);

static inline const State *sandbox_state(const Sandbox *sandbox) {
    return world_state(&sandbox->world);
}

static inline Tee *sandbox_tee(Sandbox *sandbox, PlayerId id) {
    return &world_edit(&sandbox->world)->tees[id];
}
