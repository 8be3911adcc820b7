// Hit detection: finds the tees that an attack reaches, with lag compensation.
#pragma once

#include "shared/sim/step.h"

// A tee, where an attacker saw it.
typedef struct {
    PlayerId id;
    Vec position;
    Vec nearest; // the point of the attack's path that is closest to it
} SweepTarget;

// An attack along a line, or at a point.
typedef struct {
    StageId stage;
    PlayerId attacker; // may be NOBODY
    Vec from, to;
    Fixed radius;
    int32_t lag;
    bool hits_attacker;
    bool spares_others;
    bool lasts_a_step; // it flies along the line while the tees move, and is not instant
} AttackSweep;

// Fills `targets`, which has room for MAX_PLAYERS, in unspecified order.
int32_t attack_sweep_targets(const StepContext *step, const AttackSweep *sweep,
                             SweepTarget *targets);

// The target that the sweep reaches first; its id is NOBODY if there is none.
SweepTarget attack_sweep_first_target(const StepContext *step, const AttackSweep *sweep);
