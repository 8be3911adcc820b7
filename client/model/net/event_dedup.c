#include "client/model/net/event_dedup.h"

// A correction or a late input may move an event by this many steps.
enum { DRIFT_STEPS = 12, NO_MATCH = -1 };

void event_dedup_begin_replay(EventDedup *dedup) {
    dedup->replay++;
}

static bool is_alike(const Event *a, const Event *b) {
    const bool by_shot = (event_info(a->kind)->members & WITH_SHOT) != 0;
    return a->kind == b->kind && a->tee == b->tee && a->amount == b->amount &&
           (!by_shot || a->shot == b->shot);
}

// A played event matches at most one event of each replay, so rapid fire is not dropped.
static int32_t find_match(const EventDedup *dedup, const Event *event, EventSource source) {
    int32_t match = NO_MATCH;
    int32_t nearest = DRIFT_STEPS + 1;
    for (int32_t i = 0; i < MAX_PLAYED_EVENTS; i++) {
        const bool claimed =
            source != SOURCE_SERVER && dedup->played[i].claimed_in == dedup->replay + 1;
        const int32_t apart = int_abs((int32_t)(dedup->played[i].event.step - event->step));
        if (dedup->played[i].used && !dedup->played[i].confirmed && !claimed && apart < nearest &&
            is_alike(&dedup->played[i].event, event)) {
            match = i;
            nearest = apart;
        }
    }
    return match;
}

bool event_dedup_is_new(EventDedup *dedup, const Event *event, EventSource source) {
    const int32_t match = find_match(dedup, event, source);
    const int32_t index = match != NO_MATCH ? match : dedup->next;
    if (match == NO_MATCH) {
        dedup->next = (dedup->next + 1) % MAX_PLAYED_EVENTS;
    }
    dedup->played[index].event = *event;
    dedup->played[index].used = true;
    dedup->played[index].confirmed = source == SOURCE_SERVER;
    dedup->played[index].claimed_in = source == SOURCE_PREDICTED ? dedup->replay + 1 : 0;
    return match == NO_MATCH;
}
