// Stoppers and doors: cells that cancel a tee's motion into them, and stop nothing else.
#pragma once

#include "shared/sim/step.h"

// The part of `travel` that they allow. It zeroes the velocity that they stop.
Vec stoppers_limit(const TeeStep *context, Vec travel);

typedef enum {
    FOOTING_NONE,
    FOOTING_HELD, // it gets its jumps back, and otherwise moves as in the air
    FOOTING_GROUND,
} Footing;

// Whether the tee rests on one.
Footing stoppers_footing(const TeeStep *context);
