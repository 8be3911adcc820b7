// One tee's part of the step, with nobody else in the world: for trying out moves cheaply.
#pragma once

#include "sim/event.h"
#include "sim/neighbours.h"
#include "sim/requests.h"
#include "sim/tuning.h"

// Large: keep it on the heap, zeroed. Set `map` and `rules`; the rest is scratch.
typedef struct {
    const Map *map;
    const Rules *rules;
    State state;
    Neighbours nobody;
    Requests requests;
    Events events;
} Solo;

// Moves a living tee on by one step, and returns whether it survives the map. It takes no pickups,
// its shots go nowhere, and a hook on another tee is dropped.
bool solo_step(Solo *solo, Tee *tee, const Input *input);
