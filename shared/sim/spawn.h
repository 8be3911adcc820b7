// Choosing a spawn point, and equipping the new tee.
#pragma once

#include "shared/sim/commit_context.h"

// Does nothing while no spawn point is free.
void spawn_tee(const CommitContext *commit, PlayerId id);
