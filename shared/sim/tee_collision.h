// Collisions between tees.
#pragma once

#include "shared/sim/step.h"

// Pushes the tee away from those that it touches.
void tee_collision_push(const TeeStep *context);

// The part of `travel` that other tees leave room for.
Vec tee_collision_limit(const TeeStep *context, Vec travel);

// Once all have moved: shortens the moves of tees that would pass through each other.
void tee_collision_resolve(const StepContext *step, State *next);
