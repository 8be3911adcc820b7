#include "sim/event.h"

const EventInfo *event_info(EventKind kind) {
#define ROW(name, audience, predicted, members) {HEARD_##audience, predicted, members},
    static const EventInfo INFO[EVENT_KIND_COUNT] = {EVENT_LIST(ROW)};
    return &INFO[kind];
}

void events_add(Events *events, uint32_t step, StageId stage, Event event) {
    if (events->count < MAX_EVENTS) {
        event.step = step;
        event.stage = stage;
        events->items[events->count++] = event;
    }
}
