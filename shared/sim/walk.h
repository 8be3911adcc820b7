// A line's way through the grid, border by border. It never goes from a cell to one that touches it
// only at a corner.
#pragma once

#include "sim/terrain.h"

typedef struct {
    int32_t cell, last_cell, direction;
    int64_t length;
    int64_t to_border; // from the line's start to the last point of the present cell
} Axis;

typedef struct {
    Axis x, y;
} Walk;

typedef struct {
    int32_t column, row; // of the cell beyond it
    bool side;           // it is met from left or right, not from above or below
} Border;

static inline Axis axis_begin(Fixed from, Fixed to) {
    const int32_t cell = from >> TILE_SHIFT;
    const Fixed inside = from - cell * TILE;
    return (Axis){cell, to >> TILE_SHIFT, int_sign(to - from), int_abs(to - from),
                  to > from ? TILE - 1 - inside : inside};
}

static inline Walk walk_begin(Vec from, Vec to) {
    return (Walk){axis_begin(from.x, to.x), axis_begin(from.y, to.y)};
}

// The next border. False if the line ends before it.
static inline bool walk_peek(const Walk *walk, Border *border) {
    const Axis *x = &walk->x;
    const Axis *y = &walk->y;
    const bool side =
        y->cell == y->last_cell ||
        (x->cell != x->last_cell && x->to_border * y->length < y->to_border * x->length);
    *border =
        (Border){x->cell + (side ? x->direction : 0), y->cell + (side ? 0 : y->direction), side};
    return x->cell != x->last_cell || y->cell != y->last_cell;
}

static inline void walk_cross(Walk *walk, Border border) {
    Axis *crossing = border.side ? &walk->x : &walk->y;
    crossing->cell += crossing->direction;
    crossing->to_border += TILE;
}

// The share of `whole` that has passed at the next border.
static inline int64_t walk_share(const Walk *walk, Border border, int64_t whole) {
    const Axis *crossing = border.side ? &walk->x : &walk->y;
    assert(crossing->length > 0);
    return whole * crossing->to_border / crossing->length;
}

static inline Fixed axis_point(const Axis *axis, Fixed from, int64_t along) {
    const Fixed point = from + axis->direction * (Fixed)along;
    return CLAMP(point, axis->cell * TILE, axis->cell * TILE + TILE - 1);
}

// The last point before the next border.
static inline Vec walk_point(const Walk *walk, Border border, Vec from) {
    return (Vec){axis_point(&walk->x, from.x, walk_share(walk, border, walk->x.length)),
                 axis_point(&walk->y, from.y, walk_share(walk, border, walk->y.length))};
}
