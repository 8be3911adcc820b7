// Dijkstra's search for the cost of reaching one goal from each tile around it. It spreads from the
// goal only as far as the tee, a little in each step, within a window of bounded size.
#pragma once

#include "server/bots/bucket_queue.h"
#include "server/bots/nav_grid.h"

enum {
    PATHFINDER_PENALTIES = 6,
    STEPS_PER_RUN = 4, // that running across a tile takes
};

// A zeroed one is ready for route_start.
typedef struct {
    Vec2d goal;
    NavCell corner;        // of the window
    int32_t width, height; // of the window
    uint16_t *costs;       // by tile of the window
    BucketQueue queue;     // of indices into `costs`; every cost up to the queue's is final
    NavCell penalties[PATHFINDER_PENALTIES];
    int32_t penalty_count; // ever added; the latest are kept
} Pathfinder;

void pathfinder_release(Pathfinder *pathfinder);

// Clears the costs, and keeps the penalties.
void pathfinder_start(Pathfinder *pathfinder, const NavGrid *grid, Vec2d goal);

// Makes the tiles around a position more expensive from the next start on, because the tee got
// stuck there.
void pathfinder_add_penalty(Pathfinder *pathfinder, const NavGrid *grid, Vec2d place);

// Continues the search, subtracting its work (about one a tile) from `budget`. Returns whether the
// costs around `start` are final.
bool pathfinder_search(Pathfinder *pathfinder, NavGrid *grid, Vec2d start, int32_t *budget);

// In tiles of level running. Where the search has not been, it rises with the straight-line
// distance.
double pathfinder_cost(const Pathfinder *pathfinder, const NavGrid *grid, Vec2d place);

// The key to hold there: -1, 0 or 1.
int32_t pathfinder_steer(const Pathfinder *pathfinder, const NavGrid *grid, Vec2d place);
