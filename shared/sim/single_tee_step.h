// Steps one tee with nobody else in the world, so that bots can simulate moves cheaply.
#pragma once

#include "shared/sim/event.h"
#include "shared/sim/requests.h"
#include "shared/sim/tee_grid.h"
#include "shared/sim/tuning.h"

// Large: keep it on the heap, zeroed. Set `map` and `rules`; the rest is scratch.
typedef struct {
    const Map *map;
    const Rules *rules;
    State state;
    TeeGrid empty_grid;
    Requests requests;
    Events events;
} SingleTeeWorld;

// Moves a living tee on by one step, and returns whether it survives the map. It takes no pickups,
// its shots go nowhere, and a hook on another tee is dropped.
bool single_tee_step(SingleTeeWorld *tee_world, Tee *tee, const Input *input);
