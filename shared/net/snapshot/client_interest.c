#include "shared/net/snapshot/client_interest.h"

bool client_interest_owns(const ClientInterest *interest, PlayerId id) {
    for (int32_t i = 0; i < interest->count; i++) {
        if (interest->areas[i].player == id) {
            return true;
        }
    }
    return false;
}

static bool is_in_view(const ClientInterest *interest, StageId stage, bool anywhere, Vec position) {
    for (int32_t i = 0; i < interest->count; i++) {
        const InterestArea *area = &interest->areas[i];
        if (area->stage == stage && (anywhere || box_contains(area->view, position))) {
            return true;
        }
    }
    return false;
}

// A tee needs its player and its stage.
static bool is_shown_from_other_stage(const ClientInterest *interest, RecordType type,
                                      const RecordVisibility *visibility) {
    if ((interest->other_stages >> visibility->stage & 1) == 0) {
        return false;
    }
    bool is_shown = type == RECORD_STAGE || type == RECORD_PLAYER;
    for (int32_t i = 0; i < interest->count && type == RECORD_TEE; i++) {
        is_shown |= box_contains(interest->areas[i].view, visibility->position);
    }
    return is_shown;
}

static bool is_among(const ClientInterest *interest, const IdSet *players) {
    for (int32_t i = 0; i < interest->count; i++) {
        if (id_set_has(players, interest->areas[i].player)) {
            return true;
        }
    }
    return false;
}

bool client_interest_has_record(const ClientInterest *interest, RecordType type,
                                const RecordVisibility *visibility) {
    if (client_interest_owns(interest, visibility->owner)) {
        return type != RECORD_TEE && type != RECORD_CLOSE_TEE;
    }
    return type != RECORD_OWN_TEE &&
           (visibility->only_for == NULL || is_among(interest, visibility->only_for)) &&
           (is_in_view(interest, visibility->stage, visibility->public, visibility->position) ||
            is_shown_from_other_stage(interest, type, visibility) || type == RECORD_PAUSE);
}

// Moves `end` along the line toward `other` until it is within one pair of edges.
static void clip_end(Vec *end, Vec other, bool sideways, Fixed low, Fixed high) {
    const Fixed from = sideways ? end->x : end->y;
    const Fixed span = (sideways ? other.x : other.y) - from;
    const Fixed needed = CLAMP(from, low, high) - from;
    if (int_sign(needed) == int_sign(span) && int_abs(needed) <= int_abs(span) && span != 0) {
        *end = vec_add(*end, vec_mul_div(vec_sub(other, *end), needed, span));
    }
}

static bool clip_beam(Box box, Event *beam) {
    Vec ends[] = {beam->from, beam->at};
    for (int32_t i = 0; i < 2; i++) {
        clip_end(&ends[i], ends[1 - i], true, box.low.x, box.high.x);
        clip_end(&ends[i], ends[1 - i], false, box.low.y, box.high.y);
    }
    const Box rounded = box_around(box.low, box.high, UNIT);
    if (!box_contains(rounded, ends[0]) || !box_contains(rounded, ends[1])) {
        return false;
    }
    beam->from = ends[0];
    beam->at = ends[1];
    return true;
}

static bool is_beam_in_view(const ClientInterest *interest, Event *beam) {
    for (int32_t i = 0; i < interest->count; i++) {
        if (interest->areas[i].stage == beam->stage && clip_beam(interest->areas[i].view, beam)) {
            return true;
        }
    }
    return false;
}

bool client_interest_filter_event(const ClientInterest *interest, const State *state,
                                  Event *event) {
    const EventInfo *info = event_info(event->kind);
    if (event->kill.has_health && !client_interest_owns(interest, event->tee)) {
        event->kill =
            (KillDetails){.streak = event->kill.streak, .ended_streak = event->kill.ended_streak};
    }
    if (info->audience == AUDIENCE_OWNER) {
        return client_interest_owns(interest, event->tee);
    }
    if ((info->members & WITH_FROM) != 0) {
        return is_beam_in_view(interest, event);
    }
    if (info->audience == AUDIENCE_STAGE || (info->members & WITH_AT) != 0) {
        return is_in_view(interest, event->stage, info->audience == AUDIENCE_STAGE, event->at);
    }
    if (client_interest_owns(interest, event->tee)) {
        return true;
    }
    if (is_in_view(interest, event->stage, false, state->tees[event->tee].position)) {
        return true;
    }
    // An attacker is told of a hit out of view, but not its direction.
    if ((info->members & WITH_OTHER) != 0 && client_interest_owns(interest, event->other)) {
        event->angle = 0;
        return true;
    }
    return false;
}

Fixed client_interest_distance(const ClientInterest *interest, Vec position) {
    Fixed nearest = INT32_MAX;
    for (int32_t i = 0; i < interest->count; i++) {
        const Box sight = interest->areas[i].view;
        const Vec middle = vec_add(sight.low, vec_mul_div(vec_sub(sight.high, sight.low), 1, 2));
        const Fixed distance = MAX(int_abs(position.x - middle.x), int_abs(position.y - middle.y));
        nearest = MIN(nearest, distance);
    }
    return nearest;
}
