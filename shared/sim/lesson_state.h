// The tutorial's part of the state. Its steps are called lessons here, since a step is 1/60 s.
#pragma once

#include "shared/base/common.h"

// In the order that they are played. Demos store these numbers.
typedef enum {
    LESSON_RUN,
    LESSON_JUMP,
    LESSON_AIR_JUMP,
    LESSON_SWING,
    LESSON_PISTOL,
    LESSON_HAMMER,
    LESSON_SHOTGUN,
    LESSON_GRENADE,
    LESSON_LASER,
    LESSON_PULLER,
    LESSON_NINJA,
    LESSON_HOOK_FOE,
    LESSON_GRENADE_JUMP,
    LESSON_FLAG,
    LESSON_COUNT, // as the open lesson: the tutorial is over
} LessonId;

// The open lesson, which everyone on the stage shares. All 0 in other modes.
typedef struct {
    LessonId id;
    int32_t age; // steps since it opened
    uint8_t successes, failures;
    uint8_t done_for; // steps since it was passed, from 1; 0 until then
    bool missed_move; // someone got to the goal without the move that it teaches
} LessonState;

// How far a player is with one try at the open lesson.
typedef enum { TRY_NONE, TRY_BEGUN, TRY_MOVE_MADE } LessonTry;
