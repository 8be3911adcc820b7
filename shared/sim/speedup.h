// Speed-ups and springs: marks that change the velocity of a tee whose centre is inside.
#pragma once

#include "shared/sim/step.h"

// A push comes before the hook's pull, and the other styles after it, so that they have the last
// word on the tee's speed.
void speedup_apply(const TeeStep *context, bool after_hook);

// For each tile of a spring that a move touches. `is_entering` is false after the first.
void spring_launch(const TeeStep *context, const Mark *spring, bool is_entering);
