// Where a bot is to move, and what to avoid on the way.
#pragma once

#include "shared/units/units.h"

enum { MAX_OBSTACLES = 6 };

// Something to keep away from. Speeds are in units a step.
typedef struct {
    Vec2d place, velocity;
    double fall, radius;
    double cost; // of each step spent touching it, in tiles
    bool blocks; // it stops a tee that runs into it
} Obstacle;

typedef struct {
    int32_t count;
    Obstacle items[MAX_OBSTACLES];
} Obstacles;

typedef struct {
    Vec2d goal;
    double radius;              // within which it is reached
    const Obstacles *obstacles; // may be NULL
    bool fighting;   // hooking takes the aim off the enemy, and being stuck is not the path's fault
    bool hook_taken; // combat is using the hook, so take it only to save the tee's life
    bool is_common;  // other bots are likely to have this goal too
} MoveTarget;
