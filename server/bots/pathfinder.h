// The long way: the cost of getting to one goal from each tile around it. The search spreads from
// the goal only as far as the traveller, a slice at a time, and within a window of bounded size.
#pragma once

#include "server/bots/bucket_queue.h"
#include "server/bots/nav_grid.h"

enum { PATHFINDER_PENALTIES = 6 };

// A zeroed one is ready for route_start.
typedef struct {
    Vec2d goal;
    NavCell corner;        // of the window
    int32_t width, height; // of the window
    uint16_t *costs;       // by tile of the window
    BucketQueue queue;     // of indices into `costs`; every cost up to its own is final
    NavCell snags[PATHFINDER_PENALTIES];
    int32_t snag_count; // ever added; the latest are kept
} Pathfinder;

void pathfinder_release(Pathfinder *route);

// Forgets all costs, but not the snags.
void pathfinder_start(Pathfinder *route, const NavGrid *grid, Vec2d goal);

// Makes the tiles around a place dearer from the next start on, because the way there failed.
void pathfinder_add_penalty(Pathfinder *route, const NavGrid *grid, Vec2d place);

// Searches on, taking what it spends (about one a tile) from `budget`. Returns whether all is known
// that can be about the surroundings of `traveller`.
bool pathfinder_search(Pathfinder *route, NavGrid *grid, Vec2d traveller, int32_t *budget);

// In tiles of level running. Where the search has not been, it rises with the plain distance.
double pathfinder_cost(const Pathfinder *route, const NavGrid *grid, Vec2d place);

// The key to hold there: -1, 0 or 1.
int32_t pathfinder_steer(const Pathfinder *route, const NavGrid *grid, Vec2d place);
