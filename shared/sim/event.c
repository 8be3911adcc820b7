#include "shared/sim/event.h"

const EventInfo *event_info(EventKind kind) {
#define ROW(name, audience, predicted, members) {AUDIENCE_##audience, predicted, members, #name},
    static const EventInfo INFO[EVENT_KIND_COUNT] = {EVENT_LIST(ROW)};
    return &INFO[kind];
}

bool event_is_valid(const Event *event, const Map *map) {
    const bool about_flag = event->kind >= EVENT_FLAG_TAKEN && event->kind <= EVENT_FLAG_CAPTURED;
    return (event->kind != EVENT_AURA || event->amount < AURA_COUNT) &&
           (event->kind != EVENT_PICKUP || event->amount < map->pickups.count) &&
           (event->kind != EVENT_SPAWNED_PICKUP ||
            pickup_kind_is_valid((PickupKind)event->amount, event->weapon)) &&
           (!about_flag || event->amount < map->flags.count);
}

Spot event_pickup(const Event *event, const Map *map) {
    return event->kind == EVENT_PICKUP
               ? map->pickups.items[event->amount]
               : (Spot){event->at.x / UNIT, event->at.y / UNIT, .kind = (PickupKind)event->amount,
                        .weapon = event->weapon};
}

void events_add(Events *events, uint32_t step, StageId stage, Event event) {
    if (events->count < MAX_EVENTS) {
        event.step = step;
        event.stage = stage;
        events->items[events->count++] = event;
    }
}
