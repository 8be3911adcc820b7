// Seeded input like a busy person's. Each second has, on average, two turns, a jump, a hook and
// three shots, and the aim always sweeps. It uses no floating point, so hashes can rest on it.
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
Input random_input_next(RandomInput *random_input);

// Works a session's controls likewise, catching up with the clock, which never goes back.
void random_input_play(RandomInput *random_input, InputLatch *latch, Seconds now);
