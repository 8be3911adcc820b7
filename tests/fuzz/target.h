// One fuzz target. A finding is a crash, a failed assertion, a sanitizer's report, a hang or a huge
// allocation.
#pragma once

#include "tests/fuzz/sample.h"

typedef struct {
    // Called once, first. Every seed must be one that `run` accepts.
    void (*prepare)(Samples *seeds);
    // Returns whether the game accepted the sample, which has at least one part.
    bool (*run)(const Sample *sample);
    int32_t
        quick_rounds; // mutations in the quick pass: about a second's worth under the sanitizers
} FuzzTarget;

// Each file in targets/ defines it.
extern const FuzzTarget FUZZ_TARGET;

// For the drivers. After target_prepare, keys and tokens are the same in every run.
const Samples *target_prepare(void);
bool target_run(const uint8_t *data, size_t size);
