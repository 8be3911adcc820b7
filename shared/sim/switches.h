// The numbered switches of each stage, which open and close doors.
#pragma once

#include "shared/sim/commit_context.h"
#include "shared/sim/requests.h"

// Runs a timed switch's timer.
void switch_step(const Switch *old, Switch *next);

// Sets the switches that tees have touched.
void switches_commit(const CommitContext *commit, const Requests *requests);

// How long a mark sets its switch for; 0 for good. A held one outlasts the step after a touch, so
// that it does not flip while a tee stays on it.
static inline int32_t switch_mark_steps(const Mark *mark) {
    return mark->seconds * STEPS_PER_SECOND + (mark->held ? 2 : 0);
}
