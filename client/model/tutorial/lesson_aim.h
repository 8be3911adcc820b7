// An aim that hits the tutorial's target, to show to a player who keeps missing.
#pragma once

#include "shared/sim/lesson.h"

enum { MAX_AIM_POINTS = 64 };

typedef struct {
    int32_t count; // 0 if the target cannot be hit from there
    Angle angle;
    Vec points[MAX_AIM_POINTS]; // along the way, up to the target
} LessonAim;

// With the weapon of a lesson that has a target, or else the hook.
LessonAim lesson_aim(const Map *map, const Rules *rules, LessonId id, Vec from, Vec target);
