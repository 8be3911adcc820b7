// One tee's step: runs movement, hook, collisions and weapon in order.
#pragma once

#include "shared/sim/step.h"

#include <string.h>

// GCC compiles the assignment of a struct this large to `rep movsq`, which is far slower.
static inline void tee_copy(Tee *to, const Tee *from) {
    memmove(to, from, sizeof *to);
}

void tee_step(const StepContext *step, PlayerId id, const Input *input, Tee *next);

// For a solid tee, once all have moved: applies the race tiles and death tiles along its move.
void tee_finish_move(const StepContext *step, PlayerId id, Tee *next);
