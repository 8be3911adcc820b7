// A spatial hash of the solid tees in one state, for finding those near a point.
#pragma once

#include "shared/sim/state.h"

enum { TEE_GRID_BUCKETS = 1024 };

typedef struct {
    const State *state;
    IdList solid;
    Fixed max_speed; // the highest of their speeds, or a little more
    int16_t first[TEE_GRID_BUCKETS], next[MAX_PLAYERS]; // linked lists that end in NOBODY
    Vec positions[MAX_PLAYERS];                         // close together, for a quicker search
} TeeGrid;

// `state` must stay as it is while the grid is used.
void tee_grid_build(TeeGrid *grid, const State *state);

// The tees of a stage whose centres are in `box`, in unspecified order.
void tee_grid_query(const TeeGrid *grid, StageId stage, Box box, IdList *found);

// Finds the nearest of several tees. The order of the candidates does not matter.
typedef struct {
    PlayerId id;
    int64_t distance_squared;
} NearestTee;

#define NO_NEAREST_TEE ((NearestTee){NOBODY, INT64_MAX})

// Returns whether `id`, which is `offset` away, is the nearest so far.
bool nearest_tee_update(NearestTee *nearest, const State *state, PlayerId id, Vec offset);
