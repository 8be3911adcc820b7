// A player's idle time and field of view.
#pragma once

#include "shared/sim/commit_context.h"

// Counts the steps without a change of input.
void player_step(const State *old, PlayerId id, const Input *input, Player *next);

// Marks an idle player as away, and later makes them a spectator. Updates the field of view.
void player_commit(const CommitContext *commit, PlayerId id);

// A brief aura is played once. AURA_NONE takes all off.
void player_grant_aura(const CommitContext *commit, PlayerId id, Aura aura);
