// What a player has to do next in the tutorial's open lesson, and where.
#pragma once

#include "client/model/world/model.h"
#include "shared/sim/lesson.h"

typedef enum {
    TASK_NONE, // the lesson has been passed, or the tutorial is over
    TASK_PICK_UP,
    TASK_SELECT, // the lesson's weapon
    TASK_PERFORM,
    TASK_CARRY_FLAG,
} LessonTaskKind;

typedef struct {
    LessonTaskKind kind;
    Vec place; // of the pickup, the goal, the target or the flag
} LessonTask;

// The target is taken to be on its spawn.
LessonTask lesson_task_in(const State *state, const Map *map, PlayerId id);

// The same, with the target where it is drawn.
LessonTask lesson_task(const Model *model, PlayerId id);
