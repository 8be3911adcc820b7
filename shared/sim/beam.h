// The laser and the puller. Each segment of a beam is hitscan. Between segments the beam waits at
// the wall, as a projectile.
#pragma once

#include "shared/sim/step.h"

void beam_fire(const TeeStep *context);
void beam_step(const StepContext *step, const Rules *rules, Projectile *beam);
