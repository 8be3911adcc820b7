// A match of players with random input, for hashing and timing the step.
#pragma once

#include "tests/lab/sandbox.h"

typedef struct {
    uint64_t hash; // of the state after every tick
    int32_t kills;
    Seconds step_time; // the mean
} RandomMatchResult;

// Joins that many players to an empty sandbox, and plays.
RandomMatchResult random_match_run(Sandbox *sandbox, int32_t players, int32_t ticks, uint32_t seed);
