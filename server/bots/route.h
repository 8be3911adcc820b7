// The long way: the cost of getting to one goal from each tile around it. The search spreads from
// the goal only as far as the traveller, a slice at a time, and within a window of bounded size.
#pragma once

#include "bots/chart.h"
#include "bots/fringe.h"

enum { ROUTE_SNAGS = 6 };

// A zeroed one is ready for route_start.
typedef struct {
    Place goal;
    Cell corner;           // of the window
    int32_t width, height; // of the window
    uint16_t *costs;       // by tile of the window
    Fringe fringe;         // of indices into `costs`; every cost up to its own is final
    Cell snags[ROUTE_SNAGS];
    int32_t snag_count; // ever added; the latest are kept
} Route;

void route_release(Route *route);

// Forgets all costs, but not the snags.
void route_start(Route *route, const Chart *chart, Place goal);

// Makes the tiles around a place dearer from the next start on, because the way there failed.
void route_add_snag(Route *route, const Chart *chart, Place place);

// Searches on, taking what it spends (about one a tile) from `budget`. Returns whether all is known
// that can be about the surroundings of `traveller`.
bool route_extend(Route *route, Chart *chart, Place traveller, int32_t *budget);

// In tiles of level running. Where the search has not been, it rises with the plain distance.
double route_cost(const Route *route, const Chart *chart, Place place);

// The key to hold there: -1, 0 or 1.
int32_t route_steer(const Route *route, const Chart *chart, Place place);
