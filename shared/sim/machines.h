// What draggers, freeze lasers, freeze bullets and weapon removers do to a tee in a race. Each tee
// works that out for itself, from the old state. Turrets are in turret.h.
#pragma once

#include "shared/sim/commit_context.h"
#include "shared/sim/step.h"

// Drags and blasts. Call it before the tee moves.
void machines_push(const TeeStep *context);

// Freezing and disarming. Call it once the tee has moved.
void machines_touch(const TeeStep *context, StepMove move);

// Emits the blasts of freeze bullets that someone is near enough to see.
void machines_emit_blasts(const CommitContext *commit, const TeeGrid *old);
