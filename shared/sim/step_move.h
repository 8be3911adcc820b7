// Swept tests, against tunnelling: a test at the end of each step misses what a fast tee passes in
// between.
#pragma once

#include "shared/sim/fixed.h"

// The straight move of one step.
typedef struct {
    Vec from, to;
} StepMove;

static inline Vec move_delta(StepMove move) {
    return vec_sub(move.to, move.from);
}

// Whether it goes through a circle and ends outside it.
static inline bool move_crosses_circle(StepMove move, Vec centre, Fixed radius) {
    return box_contains(box_around(move.from, move.to, radius), centre) &&
           !vec_shorter_than(vec_sub(move.to, centre), radius) &&
           vec_shorter_than(vec_sub(segment_nearest_point(move.from, move.to, centre), centre),
                            radius);
}

// The same, for a move that is longer than the radius. A shorter one can only miss the very edge.
static inline bool move_skips_circle(StepMove move, Vec centre, Fixed radius) {
    return !vec_shorter_than(move_delta(move), radius) && move_crosses_circle(move, centre, radius);
}

// Whether it starts in the circle, or skips it.
static inline bool move_touches_circle(StepMove move, Vec centre, Fixed radius) {
    return vec_shorter_than(vec_sub(move.from, centre), radius) ||
           move_skips_circle(move, centre, radius);
}

// Holds the start of every move that touches the circle, if none is longer than `longest`.
static inline Box moves_search_box(Vec centre, Fixed radius, Fixed longest) {
    return box_around(centre, centre, radius + (longest >= radius ? longest : 0));
}
