#include "client/screens/match/split_screen.h"

#define WIDEST (16.0F / 9)
#define SIDE_BY_SIDE 1.5F // the aspect ratio from which two viewports go side by side
#define GAP 4.0F

static Rect cell(Rect area, int32_t columns, int32_t rows, int32_t index) {
    const int32_t column = index % columns;
    const int32_t row = index / columns;
    const float width = fmaxf(floorf((area.width + GAP) / (float)columns - GAP), 1);
    const float height = fmaxf(floorf((area.height + GAP) / (float)rows - GAP), 1);
    return (Rect){area.x + (float)column * (area.width - width),
                  area.y + (float)row * (area.height - height), width, height};
}

static Rect narrowed(Rect area, float shape) {
    const float width = fminf(area.width, roundf(area.height * shape));
    return (Rect){area.x + floorf((area.width - width) / 2), area.y, width, area.height};
}

Viewports split_screen_layout(Rect area, int32_t players, bool narrow) {
    const bool wide = area.width >= SIDE_BY_SIDE * area.height;
    const int32_t columns = players > 2 || (players == 2 && wide) ? 2 : 1;
    const int32_t rows = (players + columns - 1) / columns;
    if (narrow) {
        area = narrowed(area, WIDEST * (float)columns / (float)rows);
    }
    Viewports split = {0};
    for (int32_t i = 0; i < columns * rows; i++) {
        *(i < players ? &split.viewports[i] : &split.spare) = cell(area, columns, rows, i);
    }
    return split;
}
