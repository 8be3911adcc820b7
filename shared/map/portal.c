#include "shared/map/portal.h"

// What has been found of one number.
typedef struct {
    Portal ends[2];
    int32_t end_count;
    int32_t tiles; // marked with it
} Pair;

static bool has_portal(const Marks *marks, int32_t cell, int32_t number) {
    const Mark *mark = mark_span_find(marks_in_cell(marks, cell), MARK_PORTAL);
    return mark != NULL && mark->number == number;
}

static bool fills_row(const Marks *marks, const Mark *corner, int32_t offset, int32_t width) {
    bool fills = true;
    for (int32_t i = 0; i < width && fills; i++) {
        fills = has_portal(marks, corner->cell + offset + i, corner->number);
    }
    return fills;
}

// The widest rectangle with that top left corner.
static Portal grow_from(const Marks *marks, const Mark *corner, int32_t map_width) {
    Portal portal = {corner->cell % map_width, corner->cell / map_width, 1, 1, corner->number};
    while (portal.left + portal.width < map_width && fills_row(marks, corner, portal.width, 1)) {
        portal.width++;
    }
    while (fills_row(marks, corner, portal.height * map_width, portal.width)) {
        portal.height++;
    }
    return portal;
}

static bool is_valid(const Pair *pair) {
    const Portal *a = &pair->ends[0];
    const Portal *b = &pair->ends[1];
    const bool touch = a->left <= b->left + b->width && b->left <= a->left + a->width &&
                       a->top <= b->top + b->height && b->top <= a->top + a->height;
    return pair->end_count == 2 && !touch &&
           pair->tiles == a->width * a->height + b->width * b->height;
}

void portals_build(Portals *portals, const Marks *marks, int32_t map_width) {
    portals->count = 0;
    if (!marks_have(marks, MARK_PORTAL)) {
        return;
    }
    Pair pairs[MARK_NUMBERS] = {0};
    for (const Mark *mark = marks->all.items; mark < marks->all.items + marks->all.count; mark++) {
        if (mark->kind == MARK_PORTAL) {
            Pair *pair = &pairs[mark->number];
            pair->tiles++;
            if (pair->end_count < 2 &&
                !portal_covers(&pair->ends[0], mark->cell % map_width, mark->cell / map_width)) {
                pair->ends[pair->end_count++] = grow_from(marks, mark, map_width);
            }
        }
    }
    for (int32_t number = 0; number < MARK_NUMBERS; number++) {
        if (is_valid(&pairs[number])) {
            *LIST_ADD(*portals) = pairs[number].ends[0];
            *LIST_ADD(*portals) = pairs[number].ends[1];
        }
    }
}

bool portals_have_number(const Portals *portals, int32_t number) {
    for (int32_t i = 0; i < portals->count; i++) {
        if (portals->items[i].number == number) {
            return true;
        }
    }
    return false;
}
