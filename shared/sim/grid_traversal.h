// Grid traversal (DDA): visits the cells along a line, border by border. It never steps diagonally.
#pragma once

#include "shared/sim/fixed.h"

typedef struct {
    int32_t cell, last_cell, direction;
    int64_t length;
    int64_t to_border; // from the line's start to the last point of the present cell
} TraversalAxis;

typedef struct {
    TraversalAxis x, y;
} GridTraversal;

typedef struct {
    int32_t column, row; // of the cell beyond it
    bool side;           // crossed horizontally, not vertically
} CellBorder;

static inline TraversalAxis traversal_axis_begin(Fixed from, Fixed to) {
    const int32_t cell = from >> TILE_SHIFT;
    const Fixed inside = from - cell * TILE;
    return (TraversalAxis){cell, to >> TILE_SHIFT, int_sign(to - from), int_abs(to - from),
                           to > from ? TILE - 1 - inside : inside};
}

static inline GridTraversal grid_traversal_begin(Vec from, Vec to) {
    return (GridTraversal){traversal_axis_begin(from.x, to.x), traversal_axis_begin(from.y, to.y)};
}

// The next border. False if the line ends before it.
static inline bool grid_traversal_peek(const GridTraversal *traversal, CellBorder *border) {
    const TraversalAxis *x = &traversal->x;
    const TraversalAxis *y = &traversal->y;
    const bool side =
        y->cell == y->last_cell ||
        (x->cell != x->last_cell && x->to_border * y->length < y->to_border * x->length);
    *border = (CellBorder){x->cell + (side ? x->direction : 0), y->cell + (side ? 0 : y->direction),
                           side};
    return x->cell != x->last_cell || y->cell != y->last_cell;
}

static inline void grid_traversal_advance(GridTraversal *traversal, CellBorder border) {
    TraversalAxis *crossing = border.side ? &traversal->x : &traversal->y;
    crossing->cell += crossing->direction;
    crossing->to_border += TILE;
}

// The fraction of the line up to the next border, scaled to `whole`.
static inline int64_t grid_traversal_progress(const GridTraversal *traversal, CellBorder border,
                                              int64_t whole) {
    const TraversalAxis *crossing = border.side ? &traversal->x : &traversal->y;
    assert(crossing->length > 0);
    return whole * crossing->to_border / crossing->length;
}

static inline Fixed traversal_axis_point(const TraversalAxis *axis, Fixed from, int64_t along) {
    const Fixed point = from + axis->direction * (Fixed)along;
    return CLAMP(point, axis->cell * TILE, axis->cell * TILE + TILE - 1);
}

// The last point before the next border.
static inline Vec grid_traversal_point(const GridTraversal *traversal, CellBorder border,
                                       Vec from) {
    return (Vec){
        traversal_axis_point(&traversal->x, from.x,
                             grid_traversal_progress(traversal, border, traversal->x.length)),
        traversal_axis_point(&traversal->y, from.y,
                             grid_traversal_progress(traversal, border, traversal->y.length))};
}
