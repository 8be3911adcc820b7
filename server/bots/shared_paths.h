// Searches that several bots use, so that a crowd that is sent across the map searches it once.
#pragma once

#include "server/bots/pathfinder.h"

typedef struct {
    Pathfinder pathfinder;
    int64_t used_until; // in steps; its users keep it in the future
} SharedPath;

// A zeroed one is ready.
typedef struct {
    SharedPath items[4];
} SharedPaths;

void shared_paths_release(SharedPaths *paths);

// The one whose goal is within `slack`, or else a new one. NULL if all are in use.
SharedPath *shared_paths_get(SharedPaths *paths, const NavGrid *grid, Vec2d goal, double slack,
                             int64_t now);
