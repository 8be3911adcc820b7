#include "session/bus.h"

typedef struct {
    const Listener *listener; // NULL once detached
    int32_t scope;
    NoticeHandler *handle;
    bool once_per_frame, pending;
    Notice last;
} Subscription;

typedef LIST(Subscription) Subscriptions;

// Handlers may grow the lists, so they are walked by index, and only shrink between frames.
struct Bus {
    Subscriptions by_name[NOTICE_NAME_COUNT];
    LIST(Notice) waiting;
};

Bus *bus_create(void) {
    return NEW(Bus);
}

void bus_destroy(Bus *bus) {
    for (int32_t name = 0; name < NOTICE_NAME_COUNT; name++) {
        free(bus->by_name[name].items);
    }
    free(bus->waiting.items);
    free(bus);
}

void bus_subscribe(Bus *bus, const Listener *listener, int32_t scope, int32_t name,
                   NoticeHandler *handle) {
    *LIST_ADD(bus->by_name[name]) =
        (Subscription){.listener = listener, .scope = scope, .handle = handle};
}

void bus_subscribe_once_per_frame(Bus *bus, const Listener *listener, int32_t scope, int32_t name,
                                  NoticeHandler *handle) {
    bus_subscribe(bus, listener, scope, name, handle);
    bus->by_name[name].items[bus->by_name[name].count - 1].once_per_frame = true;
}

static bool descends_from(const Listener *listener, const Listener *ancestor) {
    while (listener != NULL && listener != ancestor) {
        listener = listener->parent;
    }
    return listener != NULL;
}

void bus_detach(Bus *bus, const Listener *listener) {
    for (Subscriptions *list = bus->by_name; list < bus->by_name + NOTICE_NAME_COUNT; list++) {
        for (int32_t i = 0; i < list->count; i++) {
            if (descends_from(list->items[i].listener, listener)) {
                list->items[i].listener = NULL;
            }
        }
    }
}

void bus_publish(Bus *bus, const Notice *notice) {
    *LIST_ADD(bus->waiting) = *notice;
}

static void hand_out(Bus *bus, const Notice *notice) {
    Subscriptions *list = &bus->by_name[notice->name];
    const int32_t count = list->count;
    for (int32_t i = 0; i < count; i++) {
        Subscription *subscription = &list->items[i];
        if (subscription->listener == NULL ||
            (subscription->scope != SCOPE_ANY && subscription->scope != notice->scope)) {
            continue;
        }
        if (subscription->once_per_frame) {
            subscription->pending = true;
            subscription->last = *notice;
        } else {
            subscription->handle(subscription->listener->context, notice);
        }
    }
}

static void deliver_pending(Subscriptions *list) {
    for (int32_t i = 0; i < list->count; i++) {
        Subscription *subscription = &list->items[i];
        if (subscription->pending && subscription->listener != NULL) {
            const Notice last = subscription->last;
            subscription->pending = false;
            subscription->handle(subscription->listener->context, &last);
        }
    }
}

static void forget_detached(Subscriptions *list) {
    int32_t kept = 0;
    for (int32_t i = 0; i < list->count; i++) {
        if (list->items[i].listener != NULL && kept++ != i) {
            list->items[kept - 1] = list->items[i];
        }
    }
    list->count = kept;
}

void bus_deliver(Bus *bus) {
    for (int32_t i = 0; i < bus->waiting.count; i++) {
        const Notice notice = bus->waiting.items[i];
        hand_out(bus, &notice);
    }
    bus->waiting.count = 0;
    for (int32_t name = 0; name < NOTICE_NAME_COUNT; name++) {
        deliver_pending(&bus->by_name[name]);
        forget_detached(&bus->by_name[name]);
    }
}
