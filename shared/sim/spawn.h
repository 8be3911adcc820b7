// Choosing a spawn point, and equipping the new tee.
#pragma once

#include "shared/sim/commit_context.h"

// Does nothing while no spawn point is free.
void spawn_tee(const CommitContext *commit, PlayerId id);

// Gives a tee the weapons that it spawns with.
void spawn_equip(const CommitContext *commit, PlayerId id);
