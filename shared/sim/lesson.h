// The tutorial's lessons: what each asks for, where on the map it is, and when it offers help.
#pragma once

#include "shared/sim/state.h"
#include "shared/sim/tuning.h"

typedef enum {
    CHECK_REACH,   // land before the door, with the lesson's move
    CHECK_HIT,     // hit the target with the lesson's weapon
    CHECK_HOOK,    // hold the target with the hook
    CHECK_CAPTURE, // capture the flag
} LessonCheck;

typedef struct {
    LessonCheck check;
    Weapon weapon;  // that it needs, if any
    int32_t needed; // successes
} LessonInfo;

// `id` is below LESSON_COUNT.
const LessonInfo *lesson_info(LessonId id);

static inline bool lesson_has_target(LessonId id) {
    return id < LESSON_COUNT &&
           (lesson_info(id)->check == CHECK_HIT || lesson_info(id)->check == CHECK_HOOK);
}

enum { NO_SPAWN = -1 };

// The map runs from left to right. Door N + 1 ends the room of lesson N, and the last room is open.
// A room's red spawn is where players start, and its blue one is where the target stands.
typedef struct {
    Fixed left, right;
    int32_t start, target; // in the map's spawns, or NO_SPAWN
    Box goal;              // the space before the door
} LessonRoom;

// For LESSON_COUNT, the last room.
LessonRoom lesson_room(const Map *map, LessonId id);

// Whether it is called TUTORIAL_MAP and has a room for each lesson.
bool map_is_tutorial(const Map *map);

// On the ground, and not just leaving it.
bool tee_is_standing(const Map *map, const Rules *rules, const Tee *tee);

// Each level includes those before it.
typedef enum { HELP_NONE, HELP_HINT, HELP_DEMONSTRATION, HELP_SKIP } LessonHelp;

LessonHelp lesson_help(const LessonState *lesson);

// The steps from the end of the tutorial until the match that follows it.
enum { TUTORIAL_END_STEPS = 6 * STEPS_PER_SECOND };

static inline bool tutorial_is_over(const LessonState *lesson) {
    return lesson->id == LESSON_COUNT && lesson->age >= TUTORIAL_END_STEPS;
}
