// A grid of the solid tees in one state, for finding those near a place.
#pragma once

#include "sim/state.h"

enum { NEIGHBOUR_BUCKETS = 1024 };

typedef struct {
    const State *state;
    IdList solid;
    Fixed fastest; // the highest of their speeds, or a little more
    int16_t first[NEIGHBOUR_BUCKETS], next[MAX_PLAYERS]; // chains that end in NOBODY
} Neighbours;

// `state` must stay as it is while the grid is used.
void neighbours_build(Neighbours *neighbours, const State *state);

// The tees of a stage whose centres are in `box`, in no order that may matter.
void neighbours_in(const Neighbours *neighbours, StageId stage, Box box, IdList *found);

// Picks the nearest of several tees, whatever order they are offered in.
typedef struct {
    PlayerId id;
    int64_t distance_squared;
} Nearest;

#define NEAREST_NOBODY ((Nearest){NOBODY, INT64_MAX})

// Returns whether `id`, which is `offset` away, is the nearest so far.
bool nearest_offer(Nearest *nearest, const State *state, PlayerId id, Vec offset);
