// Turrets, and their shots.
#pragma once

#include "shared/sim/commit_context.h"
#include "shared/sim/step.h"

enum { TURRET_SHOT_STEPS = 90 }; // of its flight

// Where a shot is at that age, if nothing has stopped it.
Vec turret_shot_position(const TurretShot *shot, int32_t age);

void turret_shot_step(const StepContext *step, const TurretShot *old, TurretShot *next);

// Removes the shots that have ended, and fires new ones.
void turrets_commit(const CommitContext *commit, const TeeGrid *old);
