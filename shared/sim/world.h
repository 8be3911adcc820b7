// The simulation: a double-buffered State, and the one step that server, prediction and tests all
// use.
#pragma once

#include "shared/sim/event.h"
#include "shared/sim/position_history.h"
#include "shared/sim/requests.h"
#include "shared/sim/tee_grid.h"
#include "shared/sim/tuning.h"

// Large: keep it on the heap. It owns nothing, so it needs no clean-up.
typedef struct {
    const Map *map;
    Rules rules;
    State cores[2];
    int32_t current;
    TeeGrid grid;      // scratch for a step
    Requests requests; // likewise
} World;

typedef struct {
    const Input *inputs; // by PlayerId
    const PositionHistory *history;
    // NULL for an authoritative step. Otherwise the players whose client predicts this one: tees
    // move, hook, fire and push, and these take pickups, but nobody takes damage, spawns or scores.
    const IdSet *predicted_for;
    // If not 0, seeds the order in which entities are updated. The result is the same.
    uint64_t shuffle;
} StepParams;

// `world` must be zeroed, and `map` outlive it. The main stage opens in the mode with that id.
void world_init(World *world, const Map *map, const Tunings *tunings, int32_t mode, uint32_t seed);

// Never allocates.
void world_step(World *world, const StepParams *params, Events *events);

static inline const State *world_state(const World *world) {
    return &world->cores[world->current];
}

// The state from which the last step was taken, until the next step.
static inline const State *world_previous(const World *world) {
    return &world->cores[1 - world->current];
}

// Whether the last step was a paused one.
static inline bool world_was_paused(const World *world) {
    return pause_halts_play(&world_previous(world)->pause);
}

// For putting a state in from outside: a snapshot, or a test's scene.
static inline State *world_edit(World *world) {
    return &world->cores[world->current];
}

// Undoes the last step, by switching back to its old state. Once only.
static inline void world_undo(World *world) {
    world->current = 1 - world->current;
}
