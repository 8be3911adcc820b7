// The second half of a step: applies the requests that entities made in the first.
#pragma once

#include "shared/sim/commit_context.h"
#include "shared/sim/requests.h"
#include "shared/sim/tee_grid.h"

// `old` is the grid of the state before the step. `predicted_for` is as in StepParams.
void commit_step(const CommitContext *commit, const Requests *requests, const TeeGrid *old,
                 const IdSet *predicted_for);
