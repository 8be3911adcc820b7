// The phases of a match: waiting, warm-up, countdown, play, sudden death, results.
#pragma once

#include "shared/sim/commit_context.h"

// Opens a stage in the mode with that id.
void match_open(const CommitContext *commit, StageId id, int32_t mode);
void match_close(const CommitContext *commit, StageId id);

// Resets the scores and starts the countdown.
void match_start(const CommitContext *commit, StageId id);

// Resets flags, pickups and switches, and removes projectiles.
void match_reset_entities(const CommitContext *commit, StageId stage);

// Runs the stage's timers.
void match_step(const Stage *old, Stage *next);

// Moves to the next phase when it is due.
void match_commit(const CommitContext *commit, StageId id);
