// The tutorial's words. They have placeholders for keys: see key_text.h.
#pragma once

#include "client/controls/input_state.h"
#include "client/model/tutorial/lesson_task.h"

// `id` is below LESSON_COUNT.
const char *lesson_title(LessonId id);
const char *lesson_instruction(LessonId id, LessonTaskKind task, const InputState *input);

// More exact than the instruction, for a player who has failed a few times.
const char *lesson_hint(LessonId id, LessonTaskKind task);

// For a player who got to the goal in another way. Empty if the lesson has no goal.
const char *lesson_missed_move_text(LessonId id);
