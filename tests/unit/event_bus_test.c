#include "client/model/world/event_bus.h"
#include "tests/support/check.h"

typedef struct {
    Listener listener;
    EventBus *bus;
    int32_t calls, last_amount;
} Counter;

static void count(void *context, const ModelEvent *model_event) {
    Counter *counter = context;
    counter->calls++;
    counter->last_amount = model_event->event.amount;
}

static void count_and_detach(void *context, const ModelEvent *model_event) {
    Counter *counter = context;
    count(counter, model_event);
    event_bus_detach(counter->bus, &counter->listener);
}

static void publish_hits(EventBus *bus, int32_t scope, int32_t hits) {
    for (int32_t amount = 1; amount <= hits; amount++) {
        event_bus_publish(bus, &(ModelEvent){scope, EVENT_HIT, .event.amount = amount});
    }
    event_bus_deliver(bus);
}

TEST(events_reach_their_scope_one_by_one_or_coalesced) {
    EventBus *bus = event_bus_create();
    Counter plain = {.listener.context = &plain};
    Counter once = {.listener.context = &once};
    Counter anyone = {.listener.context = &anyone};
    event_bus_subscribe(bus, &plain.listener, 3, EVENT_HIT, count);
    event_bus_subscribe(bus, &plain.listener, 3, EVENT_JUMP, count);
    event_bus_subscribe_once_per_frame(bus, &once.listener, 3, EVENT_HIT, count);
    event_bus_subscribe(bus, &anyone.listener, SCOPE_ANY, EVENT_HIT, count);
    publish_hits(bus, 3, 5);
    publish_hits(bus, 4, 2);
    assert_true(plain.calls == 5 && anyone.calls == 7);
    assert_true(once.calls == 1 && once.last_amount == 5);
    event_bus_destroy(bus);
}

TEST(detaching_drops_children_too_even_from_a_handler) {
    EventBus *bus = event_bus_create();
    Counter parent = {{NULL, &parent}, .bus = bus};
    Counter child = {.listener = {&parent.listener, &child}};
    Counter grandchild = {.listener = {&child.listener, &grandchild}};
    Counter stranger = {.listener.context = &stranger};
    event_bus_subscribe(bus, &parent.listener, 1, EVENT_HIT, count_and_detach);
    event_bus_subscribe_once_per_frame(bus, &grandchild.listener, 1, EVENT_HIT, count);
    event_bus_subscribe(bus, &stranger.listener, 1, EVENT_HIT, count);
    publish_hits(bus, 1, 3);
    publish_hits(bus, 1, 3);
    assert_true(parent.calls == 1 && grandchild.calls == 0 && stranger.calls == 6);
    event_bus_destroy(bus);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(events_reach_their_scope_one_by_one_or_coalesced),
        cmocka_unit_test(detaching_drops_children_too_even_from_a_handler),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
