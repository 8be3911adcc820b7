// Portals: pairs of rectangles of `portal` marks with the same number.
#pragma once

#include "shared/map/mark.h"

enum { MAX_PORTALS = 2 * MARK_NUMBERS, NO_PORTAL = -1 };

typedef struct {
    int32_t left, top, width, height; // in tiles
    uint8_t number;
} Portal;

// Those at 2n and 2n + 1 lead to each other.
typedef LIST(Portal) Portals;

// Finds the pairs among sorted marks. A number that is not exactly two rectangles gives none.
void portals_build(Portals *portals, const Marks *marks, int32_t map_width);

static inline bool portal_covers(const Portal *portal, int32_t column, int32_t row) {
    return column >= portal->left && column < portal->left + portal->width && row >= portal->top &&
           row < portal->top + portal->height;
}

// The index of the one that covers a tile, or NO_PORTAL.
static inline int32_t portal_at(const Portals *portals, int32_t column, int32_t row) {
    for (int32_t i = 0; i < portals->count; i++) {
        if (portal_covers(&portals->items[i], column, row)) {
            return i;
        }
    }
    return NO_PORTAL;
}

bool portals_have_number(const Portals *portals, int32_t number);

static inline int32_t portal_partner(int32_t index) {
    return index ^ 1;
}

// Moves a tile of that portal to the same one of its partner, counted from the bottom left, or to
// the nearest if the partner is smaller.
static inline void portal_map_tile(const Portals *portals, int32_t index, int32_t *column,
                                   int32_t *row) {
    const Portal *from = &portals->items[index];
    const Portal *to = &portals->items[portal_partner(index)];
    *column = to->left + MIN(*column - from->left, to->width - 1);
    *row = to->top + MAX(to->height - (from->top + from->height - *row), 0);
}
