// Removing a tee without killing it.
#pragma once

#include "shared/sim/commit_context.h"

// It drops its flag and loses its streak, but its score stays.
void tee_despawn(const CommitContext *commit, PlayerId id);
