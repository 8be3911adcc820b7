#include "session/echoes.h"

// A correction or a late input may move an event by this many steps.
enum { DRIFT_STEPS = 12, NO_MATCH = -1 };

void echoes_begin_replay(Echoes *echoes) {
    echoes->replay++;
}

static bool is_alike(const Event *a, const Event *b) {
    const bool by_shot = (event_info(a->kind)->members & WITH_SHOT) != 0;
    return a->kind == b->kind && a->tee == b->tee && a->amount == b->amount &&
           (!by_shot || a->shot == b->shot);
}

// Each earlier playing can stand for one event of a replay, so rapid fire is not swallowed.
static int32_t find_match(const Echoes *echoes, const Event *event, EventSource source) {
    int32_t match = NO_MATCH;
    int32_t nearest = DRIFT_STEPS + 1;
    for (int32_t i = 0; i < MAX_ECHOES; i++) {
        const bool claimed =
            source != SOURCE_SERVER && echoes->played[i].claimed_in == echoes->replay + 1;
        const int32_t apart = int_abs((int32_t)(echoes->played[i].event.step - event->step));
        if (echoes->played[i].used && !echoes->played[i].confirmed && !claimed && apart < nearest &&
            is_alike(&echoes->played[i].event, event)) {
            match = i;
            nearest = apart;
        }
    }
    return match;
}

bool echoes_is_new(Echoes *echoes, const Event *event, EventSource source) {
    const int32_t match = find_match(echoes, event, source);
    const int32_t index = match != NO_MATCH ? match : echoes->next;
    if (match == NO_MATCH) {
        echoes->next = (echoes->next + 1) % MAX_ECHOES;
    }
    echoes->played[index].event = *event;
    echoes->played[index].used = true;
    echoes->played[index].confirmed = source == SOURCE_SERVER;
    echoes->played[index].claimed_in = source == SOURCE_PREDICTED ? echoes->replay + 1 : 0;
    return match == NO_MATCH;
}
