// Tests that `kill -9` in the middle of a save loses nothing.
#pragma once

#include "shared/base/common.h"

typedef struct {
    // Saves the state with this number, which counts from 1, and returns once that is acknowledged.
    // It runs in a child process, which has none of the test's threads, and must not assert.
    bool (*save)(const char *folder, int32_t number, void *context);
    // Asserts that the folder holds every state up to `acknowledged`, which may be 0, and that what
    // it holds of the next is whole.
    void (*check)(const char *folder, int32_t acknowledged, void *context);
    void *context;
} KillTrials;

// Saves twice in a fresh folder under scratch_path, again and again. The child is killed before its
// first system call that can change a file, in any of its threads; the next time before its second,
// and so on until it finishes. After each kill comes `check`.
void kill_trials_run(const KillTrials *trials);
