#include "client/view/hud/hud_arrange.h"

#include "client/ui/ui_painter.h"

#define SPACING 4.0F
#define LEAST_WIDTH_SHARE 0.55F // of an item that is narrowed
#define MOST_PUSH_SHARE 0.25F   // of the area's height

typedef struct {
    Rect area;
    Rect usual[HUD_ITEM_COUNT];
    Rect *places; // the result, with `scales`
    float *scales;
    HudItem items[HUD_ITEM_COUNT]; // those that must not overlap, in the order of placing
    int32_t count;
} Arrangement;

// It keeps the share of the free room that is on each side of it, so one in a corner stays there.
static Rect resize(Rect place, Rect area, float scale) {
    if (scale == 1) {
        return place;
    }
    const float width = scale * place.width;
    const float height = scale * place.height;
    return (Rect){place.x * (area.width - width) / (area.width - place.width),
                  place.y * (area.height - height) / (area.height - place.height), width, height};
}

static Rect move_to(Rect place, Rect area, const HudPosition *wanted) {
    const float x = wanted->x / 100 * area.width - place.width / 2;
    const float y = wanted->y / 100 * area.height - place.height / 2;
    return (Rect){CLAMP(x, 0, area.width - place.width), CLAMP(y, 0, area.height - place.height),
                  place.width, place.height};
}

static float scale_within(Rect area, Rect usual, int32_t size) {
    const float most = fminf((area.width - 1) / usual.width, (area.height - 1) / usual.height);
    return fminf((float)size / 100, most);
}

// Items nearer the top or the bottom are placed first.
static float placing_rank(const Arrangement *arrangement, HudItem item) {
    const Rect usual = arrangement->usual[item];
    return fminf(usual.y, arrangement->area.height - rect_bottom(usual));
}

static void insert_in_order(Arrangement *arrangement, HudItem item) {
    int32_t at = arrangement->count++;
    for (; at > 0 &&
           placing_rank(arrangement, arrangement->items[at - 1]) > placing_rank(arrangement, item);
         at--) {
        arrangement->items[at] = arrangement->items[at - 1];
    }
    arrangement->items[at] = item;
}

// Narrows `item` to clear `other`, if they are usually side by side and enough of it is left. One
// in the middle of the area stays in the middle.
static bool try_narrowing(const Arrangement *arrangement, HudItem item, HudItem other) {
    const Rect usual = arrangement->usual[item];
    const bool is_left = rect_right(arrangement->usual[other]) <= usual.x;
    if (!hud_item_can_narrow(item) ||
        (!is_left && arrangement->usual[other].x < rect_right(usual))) {
        return false;
    }
    const Rect obstacle = arrangement->places[other];
    Rect place = arrangement->places[item];
    const float cut =
        SPACING + (is_left ? rect_right(obstacle) - place.x : rect_right(place) - obstacle.x);
    const bool is_centred = fabsf(rect_centre(place).x - rect_centre(arrangement->area).x) < 1;
    place.x += is_left || is_centred ? cut : 0;
    place.width -= is_centred ? 2 * cut : cut;
    if (place.width < LEAST_WIDTH_SHARE * arrangement->scales[item] * usual.width) {
        return false;
    }
    arrangement->places[item] = place;
    return true;
}

// Narrows one of the two, or else pushes `item` up or down, away from `other`. Returns whether
// there is room.
static bool make_way(const Arrangement *arrangement, HudItem item, HudItem other) {
    const Rect area = arrangement->area;
    const Rect usual = arrangement->usual[item];
    const Rect usual_other = arrangement->usual[other];
    const Rect obstacle = arrangement->places[other];
    Rect *place = &arrangement->places[item];
    if (try_narrowing(arrangement, item, other) || try_narrowing(arrangement, other, item)) {
        return true;
    }
    if (rect_bottom(usual_other) <= usual.y) {
        place->y = rect_bottom(obstacle) + SPACING;
    } else if (usual_other.y >= rect_bottom(usual)) {
        place->y = obstacle.y - SPACING - place->height;
    } else {
        return false;
    }
    return place->y >= 0 && rect_bottom(*place) <= area.height &&
           fabsf(rect_centre(*place).y - rect_centre(usual).y) <= MOST_PUSH_SHARE * area.height;
}

// The first of the items before `index` that it overlaps, or else `index`.
static int32_t find_overlap(const Arrangement *arrangement, int32_t index) {
    const Rect place = arrangement->places[arrangement->items[index]];
    int32_t found = 0;
    while (found < index &&
           rect_is_empty(rect_overlap(place, arrangement->places[arrangement->items[found]]))) {
        found++;
    }
    return found;
}

// Returns whether all items fit at these sizes.
static bool place_items(const Arrangement *arrangement, const int32_t sizes[HUD_ITEM_COUNT]) {
    for (int32_t i = 0; i < arrangement->count; i++) {
        const HudItem item = arrangement->items[i];
        const Rect usual = arrangement->usual[item];
        arrangement->scales[item] = scale_within(arrangement->area, usual, sizes[item]);
        arrangement->places[item] = resize(usual, arrangement->area, arrangement->scales[item]);
        // It gives up if it is being pushed back and forth between two others.
        for (int32_t tries = 0, hit; (hit = find_overlap(arrangement, i)) < i; tries++) {
            if (tries > i || !make_way(arrangement, item, arrangement->items[hit])) {
                return false;
            }
        }
    }
    return true;
}

// Grows the items in turn, a step at a time, each until it has its size or the next does not fit.
static void place_as_large_as_fits(const Arrangement *arrangement, int32_t wanted[HUD_ITEM_COUNT]) {
    int32_t sizes[HUD_ITEM_COUNT];
    for (HudItem item = 0; item < HUD_ITEM_COUNT; item++) {
        sizes[item] = MIN(wanted[item], 100);
    }
    for (int32_t size = 100; size < MOST_HUD_SIZE; size += HUD_SIZE_STEP) {
        for (int32_t i = 0; i < arrangement->count; i++) {
            const HudItem item = arrangement->items[i];
            if (wanted[item] > size) {
                sizes[item] = MIN(wanted[item], size + HUD_SIZE_STEP);
                if (!place_items(arrangement, sizes)) {
                    wanted[item] = sizes[item] = size;
                }
            }
        }
    }
    place_items(arrangement, sizes);
}

void hud_arrange(Rect places[HUD_ITEM_COUNT], float scales[HUD_ITEM_COUNT], Rect area,
                 const Prefs *prefs) {
    Arrangement arrangement = {area, .places = places, .scales = scales};
    memcpy(arrangement.usual, places, sizeof arrangement.usual);
    int32_t sizes[HUD_ITEM_COUNT] = {0};
    bool any_is_enlarged = false;
    for (HudItem item = 0; item < HUD_OVERLAY; item++) {
        Rect *place = &places[item];
        if (place->width == 0) {
            continue;
        }
        sizes[item] = hud_item_size(prefs, item);
        scales[item] = scale_within(area, *place, sizes[item]);
        *place = resize(*place, area, scales[item]);
        const HudPosition *position = hud_item_position(prefs, item);
        if (position != NULL) {
            *place = move_to(*place, area, position);
        } else if (hud_item_is_shown(prefs, item)) {
            insert_in_order(&arrangement, item);
            any_is_enlarged |= sizes[item] > 100;
        }
    }
    if (any_is_enlarged && !place_items(&arrangement, sizes)) {
        place_as_large_as_fits(&arrangement, sizes);
    }
}
