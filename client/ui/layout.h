// Layout by cutting: each call takes a strip from one side of `rest`, and a gap after it.
#pragma once

#include "client/platform/graphics/geometry.h"

#define UI_GAP 8.0F
#define UI_ROW 40.0F // the usual height of a control

static inline Rect cut_top(Rect *rest, float height) {
    const Rect strip = {rest->x, rest->y, rest->width, height};
    rest->y += height + UI_GAP;
    rest->height -= height + UI_GAP;
    return strip;
}

static inline Rect cut_bottom(Rect *rest, float height) {
    rest->height -= height + UI_GAP;
    return (Rect){rest->x, rest->y + rest->height + UI_GAP, rest->width, height};
}

static inline Rect cut_left(Rect *rest, float width) {
    const Rect strip = {rest->x, rest->y, width, rest->height};
    rest->x += width + UI_GAP;
    rest->width -= width + UI_GAP;
    return strip;
}

static inline Rect cut_right(Rect *rest, float width) {
    rest->width -= width + UI_GAP;
    return (Rect){rest->x + rest->width + UI_GAP, rest->y, width, rest->height};
}

// One of `count` equal columns.
static inline Rect column_of(Rect row, int32_t index, int32_t count) {
    const float pitch = (row.width + UI_GAP) / (float)count;
    return (Rect){row.x + pitch * (float)index, row.y, pitch - UI_GAP, row.height};
}

// With a margin on the left and on the right.
static inline Rect inset(Rect rect, float margin) {
    return (Rect){rect.x + margin, rect.y, rect.width - 2 * margin, rect.height};
}

// Equal cells that fill rows, each cut from the top of `rest` when it is needed.
typedef struct {
    Rect *rest;
    int32_t columns;
    float height;
    int32_t count; // so far
    Rect row;
} GridLayout;

static inline Rect grid_next_cell(GridLayout *grid) {
    const int32_t column = grid->count++ % grid->columns;
    if (column == 0) {
        grid->row = cut_top(grid->rest, grid->height);
    }
    return column_of(grid->row, column, grid->columns);
}
