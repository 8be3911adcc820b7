// The cells of a race map that a tee can get to from the spawns, by flood fill. It follows walls
// and teleporters but knows no gravity, so it may hold too much, and never too little.
#pragma once

#include "shared/sim/state.h"

typedef enum {
    REGION_BEFORE_START, // without leaving a start line, and so without a lap beginning
    REGION_WHOLE_COURSE,
} RegionExtent;

typedef struct {
    const Map *map;
    bool *cells;
    bool has_freeze_tile;
    Abilities abilities; // all that the spawn and its marks give, and the most jumps
    bool marks[MARK_KIND_COUNT][MARK_NUMBERS]; // by kind and number
} ReachableRegion;

// The map must outlive it.
ReachableRegion *reachable_region_create(const Map *map, RegionExtent extent);
void reachable_region_destroy(ReachableRegion *region);

bool reachable_region_has_mark(const ReachableRegion *region, MarkKind kind);

// Whether any of it lies within `distance` of the point along both axes.
bool reachable_region_is_near(const ReachableRegion *region, Vec point, Fixed distance);
