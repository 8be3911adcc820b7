// Choosing and balancing teams.
#pragma once

#include "shared/sim/commit_context.h"

// The team that the player should join on their stage.
Team team_choose(const State *state, PlayerId id);
bool team_has_room(const CommitContext *commit, PlayerId id, Team team);

// Despawns the player's tee too.
void team_assign(const CommitContext *commit, PlayerId id, Team team);

// Moves at most one player, if the teams differ by two or more.
void teams_balance(const CommitContext *commit, StageId stage);
