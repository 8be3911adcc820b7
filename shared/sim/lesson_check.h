// Judges the players' tries at the tutorial's open lesson.
#pragma once

#include "shared/sim/commit_context.h"
#include "shared/sim/lesson.h"

// Counts what a person has done in this step as a success or a failure. One who reaches the goal
// without the lesson's move is put back at the start.
void lesson_check_player(const CommitContext *commit, PlayerId id, const LessonRoom *room);

// Counts a failure, and ends the player's try.
void lesson_fail(const CommitContext *commit, PlayerId id);
