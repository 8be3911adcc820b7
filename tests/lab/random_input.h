// Seeded random input at the rate of an active player. Each second has, on average, two turns, a
// jump, a hook and three shots, and the aim always sweeps. It uses no floating point, so pinned
// hashes can depend on it.
#pragma once

#include "client/model/net/input_latch.h"
#include "shared/base/hash.h"

// Set `random.seed`, and leave the rest zeroed.
typedef struct {
    Random random;
    Input input;
    int32_t jump_left, hook_left, fire_left; // steps that each button stays down
    Angle sweep;
    Seconds played_until;
} RandomInput;

// The input for the next step.
Input random_input_next(RandomInput *source);

// Feeds the same input to a session, for each step up to `now`, which must never decrease.
void random_input_play(RandomInput *source, InputLatch *latch, Seconds now);
