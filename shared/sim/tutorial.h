// The rules of the tutorial mode: it opens one lesson after another, and keeps the players, the
// target and the pickups ready for the open one. Its bot is the target.
#pragma once

#include "shared/sim/commit_context.h"

// Runs at the end of every real step.
void tutorial_commit(const CommitContext *commit, StageId stage);

// Opens the next lesson and puts everyone at its start. False unless the open one offers that.
bool tutorial_skip_lesson(const CommitContext *commit, StageId stage);
