// Lap timing. On the main stage everyone has their own clock. On a team's (see race_stage_is_team)
// the first to leave the start starts the clock, and the last to reach the finish stops it.
#pragma once

#include "shared/sim/commit_context.h"
#include "shared/sim/requests.h"

// Turns the lines that tees have crossed into starts, waypoints and finishes.
void laps_commit(const CommitContext *commit, const Requests *requests);

// Whether anyone's clock runs on that stage.
bool laps_are_running(const State *state, StageId stage);

// Whether a team's clock runs there, so that nobody may join it.
bool laps_team_is_under_way(const State *state, StageId stage);

// Sends a team back to the spawn if it has lost or gained a member since it started.
void laps_reset_changed_team(const CommitContext *commit, StageId stage);
