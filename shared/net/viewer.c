#include "net/viewer.h"

bool viewer_owns(const Viewer *viewer, PlayerId id) {
    for (int32_t i = 0; i < viewer->count; i++) {
        if (viewer->eyes[i].player == id) {
            return true;
        }
    }
    return false;
}

static bool is_in_view(const Viewer *viewer, StageId stage, bool anywhere, Vec position) {
    for (int32_t i = 0; i < viewer->count; i++) {
        const Eye *eye = &viewer->eyes[i];
        if (eye->stage == stage && (anywhere || box_holds(eye->sight, position))) {
            return true;
        }
    }
    return false;
}

static bool is_among(const Viewer *viewer, const IdSet *players) {
    for (int32_t i = 0; i < viewer->count; i++) {
        if (id_set_has(players, viewer->eyes[i].player)) {
            return true;
        }
    }
    return false;
}

bool viewer_sees(const Viewer *viewer, RecordType type, const Listing *listing) {
    if (viewer_owns(viewer, listing->owner)) {
        return type != RECORD_TEE && type != RECORD_CLOSE_TEE;
    }
    return type != RECORD_OWN_TEE &&
           (listing->only_for == NULL || is_among(viewer, listing->only_for)) &&
           is_in_view(viewer, listing->stage, listing->public, listing->position);
}

// Moves `end` along the line toward `other` until it is within one pair of edges.
static void pull_inside(Vec *end, Vec other, bool sideways, Fixed low, Fixed high) {
    const Fixed from = sideways ? end->x : end->y;
    const Fixed span = (sideways ? other.x : other.y) - from;
    const Fixed needed = CLAMP(from, low, high) - from;
    if (int_sign(needed) == int_sign(span) && int_abs(needed) <= int_abs(span) && span != 0) {
        *end = vec_add(*end, vec_share(vec_sub(other, *end), needed, span));
    }
}

static bool clip_beam(Box box, Event *beam) {
    Vec ends[] = {beam->from, beam->at};
    for (int32_t i = 0; i < 2; i++) {
        pull_inside(&ends[i], ends[1 - i], true, box.low.x, box.high.x);
        pull_inside(&ends[i], ends[1 - i], false, box.low.y, box.high.y);
    }
    const Box rounded = box_around(box.low, box.high, UNIT);
    if (!box_holds(rounded, ends[0]) || !box_holds(rounded, ends[1])) {
        return false;
    }
    beam->from = ends[0];
    beam->at = ends[1];
    return true;
}

static bool sees_beam(const Viewer *viewer, Event *beam) {
    for (int32_t i = 0; i < viewer->count; i++) {
        if (viewer->eyes[i].stage == beam->stage && clip_beam(viewer->eyes[i].sight, beam)) {
            return true;
        }
    }
    return false;
}

bool viewer_hears(const Viewer *viewer, const State *state, Event *event) {
    const EventInfo *info = event_info(event->kind);
    if (info->audience == HEARD_BY_OWNER) {
        return viewer_owns(viewer, event->tee);
    }
    if ((info->members & WITH_FROM) != 0) {
        return sees_beam(viewer, event);
    }
    if (info->audience == HEARD_BY_STAGE || (info->members & WITH_AT) != 0) {
        return is_in_view(viewer, event->stage, info->audience == HEARD_BY_STAGE, event->at);
    }
    if (viewer_owns(viewer, event->tee)) {
        return true;
    }
    if (is_in_view(viewer, event->stage, false, state->tees[event->tee].position)) {
        return true;
    }
    // An attacker learns of a hit out of view, but not from where it came.
    if ((info->members & WITH_OTHER) != 0 && viewer_owns(viewer, event->other)) {
        event->angle = 0;
        return true;
    }
    return false;
}

Fixed viewer_distance(const Viewer *viewer, Vec position) {
    Fixed nearest = INT32_MAX;
    for (int32_t i = 0; i < viewer->count; i++) {
        const Box sight = viewer->eyes[i].sight;
        const Vec middle = vec_add(sight.low, vec_share(vec_sub(sight.high, sight.low), 1, 2));
        const Fixed distance = MAX(int_abs(position.x - middle.x), int_abs(position.y - middle.y));
        nearest = MIN(nearest, distance);
    }
    return nearest;
}
