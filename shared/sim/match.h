// The phases of a match: lobby, waiting, warm-up, countdown, play, sudden death, results.
#pragma once

#include "shared/sim/commit_context.h"

// Opens a stage in the mode with that id.
void match_open(const CommitContext *commit, StageId id, int32_t mode);
void match_close(const CommitContext *commit, StageId id);

// Resets the scores and starts the countdown.
void match_start(const CommitContext *commit, StageId id);

// Abandons the main stage's match.
void match_open_lobby(const CommitContext *commit);

// Both do nothing unless the stage is in play. The winner may be NOBODY, and the team TEAM_NONE. A
// round's end also ends the match if a limit is reached.
void match_end_round(const CommitContext *commit, StageId id, PlayerId winner, Team team);
void match_end(const CommitContext *commit, StageId id, PlayerId winner, Team team);

// Resets flags, pickups and switches, and removes projectiles.
void match_reset_entities(const CommitContext *commit, StageId stage);

// Runs the stage's timers.
void match_step(const Stage *old, Stage *next);

// Moves to the next phase when it is due.
void match_commit(const CommitContext *commit, StageId id);

// As match_reset_entities, and everyone on the stage spawns anew.
void match_reset_stage(const CommitContext *commit, StageId stage);
