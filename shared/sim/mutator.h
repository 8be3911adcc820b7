// Mutators: named sets of tunings, which are laid over the host's own while they are on.
#pragma once

#include "shared/sim/tuning.h"

enum { MAX_MUTATORS = 32, MAX_MUTATOR_TUNINGS = 8, NO_MUTATOR = -1 };

typedef struct {
    const char *name, *title, *description; // the name is stored, so it never changes
    struct {
        bool is_set;
        TuningId id;
        int32_t value;
    } tunings[MAX_MUTATOR_TUNINGS];
} Mutator;

typedef uint32_t MutatorSet; // a bit for each index

// NULL past the last.
const Mutator *mutator_at(int32_t index);

static inline bool mutators_have(MutatorSet set, int32_t index) {
    return (set >> index & 1) != 0;
}

// Switching one on switches off those that set any of the same tunings.
MutatorSet mutators_switch(MutatorSet set, int32_t index, bool on);

void mutators_apply(MutatorSet set, Tunings *tunings);

// Those whose tunings all hold.
MutatorSet mutators_in_force(const Tunings *tunings);
