// Plays a lesson of the tutorial over and over, in a world of its own and by the real rules.
#pragma once

#include "shared/sim/world.h"

enum { DEMONSTRATOR = 0 }; // the only player in its world

// Large: keep it on the heap. It owns nothing.
typedef struct {
    World world;
    PositionHistory history; // stays empty
    Events events;           // of the last update
    Input inputs[MAX_PLAYERS];
    Tunings tunings;
    LessonId lesson;
    double share; // of the last step that has been shown
} Demonstration;

// The map must outlive it. The lesson has no target.
void demonstration_start(Demonstration *demonstration, const Map *map, const Tunings *tunings,
                         LessonId lesson);

// It runs slower than the game, and starts again once it has passed the lesson.
void demonstration_update(Demonstration *demonstration, Seconds passed);
