#include "client/model/world/event_bus.h"

typedef struct {
    const Listener *listener; // NULL once detached
    int32_t scope;
    ModelEventHandler *handle;
    bool once_per_frame, pending;
    ModelEvent last;
} Subscription;

typedef LIST(Subscription) Subscriptions;

// Handlers may add to the lists, so loops use indices, and entries are removed only after delivery.
struct EventBus {
    Subscriptions by_name[MODEL_EVENT_NAME_COUNT];
    LIST(ModelEvent) waiting;
};

EventBus *event_bus_create(void) {
    return NEW(EventBus);
}

void event_bus_destroy(EventBus *bus) {
    for (int32_t name = 0; name < MODEL_EVENT_NAME_COUNT; name++) {
        free(bus->by_name[name].items);
    }
    free(bus->waiting.items);
    free(bus);
}

void event_bus_subscribe(EventBus *bus, const Listener *listener, int32_t scope, int32_t name,
                         ModelEventHandler *handle) {
    *LIST_ADD(bus->by_name[name]) =
        (Subscription){.listener = listener, .scope = scope, .handle = handle};
}

void event_bus_subscribe_once_per_frame(EventBus *bus, const Listener *listener, int32_t scope,
                                        int32_t name, ModelEventHandler *handle) {
    event_bus_subscribe(bus, listener, scope, name, handle);
    bus->by_name[name].items[bus->by_name[name].count - 1].once_per_frame = true;
}

static bool descends_from(const Listener *listener, const Listener *ancestor) {
    while (listener != NULL && listener != ancestor) {
        listener = listener->parent;
    }
    return listener != NULL;
}

void event_bus_detach(EventBus *bus, const Listener *listener) {
    for (Subscriptions *list = bus->by_name; list < bus->by_name + MODEL_EVENT_NAME_COUNT; list++) {
        for (int32_t i = 0; i < list->count; i++) {
            if (descends_from(list->items[i].listener, listener)) {
                list->items[i].listener = NULL;
            }
        }
    }
}

void event_bus_publish(EventBus *bus, const ModelEvent *model_event) {
    *LIST_ADD(bus->waiting) = *model_event;
}

static void dispatch(EventBus *bus, const ModelEvent *model_event) {
    Subscriptions *list = &bus->by_name[model_event->name];
    const int32_t count = list->count;
    for (int32_t i = 0; i < count; i++) {
        Subscription *subscription = &list->items[i];
        if (subscription->listener == NULL ||
            (subscription->scope != SCOPE_ANY && subscription->scope != model_event->scope)) {
            continue;
        }
        if (subscription->once_per_frame) {
            subscription->pending = true;
            subscription->last = *model_event;
        } else {
            subscription->handle(subscription->listener->context, model_event);
        }
    }
}

static void deliver_pending(Subscriptions *list) {
    for (int32_t i = 0; i < list->count; i++) {
        Subscription *subscription = &list->items[i];
        if (subscription->pending && subscription->listener != NULL) {
            const ModelEvent last = subscription->last;
            subscription->pending = false;
            subscription->handle(subscription->listener->context, &last);
        }
    }
}

static void remove_detached(Subscriptions *list) {
    int32_t kept = 0;
    for (int32_t i = 0; i < list->count; i++) {
        if (list->items[i].listener != NULL && kept++ != i) {
            list->items[kept - 1] = list->items[i];
        }
    }
    list->count = kept;
}

void event_bus_deliver(EventBus *bus) {
    for (int32_t i = 0; i < bus->waiting.count; i++) {
        const ModelEvent model_event = bus->waiting.items[i];
        dispatch(bus, &model_event);
    }
    bus->waiting.count = 0;
    for (int32_t name = 0; name < MODEL_EVENT_NAME_COUNT; name++) {
        deliver_pending(&bus->by_name[name]);
        remove_detached(&bus->by_name[name]);
    }
}
