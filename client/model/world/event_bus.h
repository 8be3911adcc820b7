// How the model tells views that something happened, without knowing who they are.
#pragma once

#include "shared/net/protocol/message.h"

enum { SCOPE_GLOBAL = NOBODY, SCOPE_ANY = -2 }; // or else a PlayerId

// The first names are the EventKinds, whose payload is `event` and whose scope is its tee.
typedef enum {
    MODEL_EVENT_CHAT = EVENT_KIND_COUNT, // global; `chat`
    MODEL_EVENT_PROFILE,                 // a player's name, look or team has changed
    MODEL_EVENT_PHASE,                   // a local player's stage has entered a new phase
    MODEL_EVENT_MAP,                     // global: the model has a new map
    MODEL_EVENT_PLAYER_JOINED,           // a player has joined, or was here before us
    MODEL_EVENT_PLAYER_LEFT, // a player has left; the model keeps their name and key until the slot
                             // is reused
    MODEL_EVENT_PAGE,        // global: the server has sent a page to be shown
    MODEL_EVENT_SEEK,        // global: a demo has jumped to another moment
    MODEL_EVENT_SPLIT, // a local player has passed a waypoint, or their finish is a best; `pace`
    MODEL_EVENT_NAME_COUNT,
} ModelEventName;

// How a lap compares with earlier ones.
typedef enum {
    SPLIT_UNKNOWN,
    SPLIT_AHEAD,
    SPLIT_BEHIND,
    SPLIT_GOLD,   // the last segment was the fastest yet
    SPLIT_BEST,   // the whole lap was, and the server has verified it
    SPLIT_RECORD, // of the server
} SplitComparison;

typedef struct {
    int32_t scope;
    int32_t name; // an EventKind or a ModelEventName
    union {
        Event event;
        ChatMessage chat;
        SplitComparison comparison;
    };
} ModelEvent;

typedef void ModelEventHandler(void *context, const ModelEvent *model_event);

// What subscriptions belong to. Its address is its identity, so it must stay put while attached.
typedef struct Listener {
    const struct Listener *parent; // may be NULL
    void *context;
} Listener;

typedef struct EventBus EventBus;

EventBus *event_bus_create(void);
void event_bus_destroy(EventBus *bus);

// Handlers may subscribe, publish and detach.
void event_bus_subscribe(EventBus *bus, const Listener *listener, int32_t scope, int32_t name,
                         ModelEventHandler *handle);

// The handler runs after the plain ones, with only the last of that frame's notices.
void event_bus_subscribe_once_per_frame(EventBus *bus, const Listener *listener, int32_t scope,
                                        int32_t name, ModelEventHandler *handle);

// Drops the subscriptions of the listener and of all its descendants.
void event_bus_detach(EventBus *bus, const Listener *listener);

// Notices wait for event_bus_deliver, once a frame, so that handlers find the model whole and
// current.
void event_bus_publish(EventBus *bus, const ModelEvent *model_event);
void event_bus_deliver(EventBus *bus);
