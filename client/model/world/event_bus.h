// Publish and subscribe: the model tells views what happened, without knowing them.
#pragma once

#include "shared/net/protocol/message.h"

enum { SCOPE_GLOBAL = NOBODY, SCOPE_ANY = -2 }; // or else a PlayerId

// The first names are the EventKinds, whose payload is `event` and whose scope is its tee.
typedef enum {
    MODEL_EVENT_CHAT = EVENT_KIND_COUNT, // global; `chat`
    MODEL_EVENT_PROFILE,                 // a player's name, look or team has changed
    MODEL_EVENT_PHASE,                   // a local player's stage has entered a new phase
    MODEL_EVENT_MAP,                     // global: the model has a new map
    MODEL_EVENT_PLAYER_JOINED,           // also for those who were there before us
    MODEL_EVENT_PLAYER_LEFT,             // their name and key stay until the slot is reused
    MODEL_EVENT_PAGE,                    // global: the server has sent a page to be shown
    MODEL_EVENT_SEEK,                    // global: a demo has jumped to another moment
    MODEL_EVENT_SPLIT,                   // a local player's split or best lap; `comparison`
    MODEL_EVENT_BANNER,                  // global: a mod's announcement; `chat`
    MODEL_EVENT_MOD_MESSAGE,             // global: for a client part; `mod_message`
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
        struct {
            int32_t slot, size;
            uint8_t data[MOD_MAX_MESSAGE];
        } mod_message;
    };
} ModelEvent;

typedef void ModelEventHandler(void *context, const ModelEvent *model_event);

// Owns subscriptions. It is identified by its address, so it must not move while attached.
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

// The handler runs after the ordinary ones, with only the frame's last matching event.
void event_bus_subscribe_once_per_frame(EventBus *bus, const Listener *listener, int32_t scope,
                                        int32_t name, ModelEventHandler *handle);

// Drops the subscriptions of the listener and of all its descendants.
void event_bus_detach(EventBus *bus, const Listener *listener);

// Events are queued until event_bus_deliver, once a frame, so that handlers see an up-to-date
// model.
void event_bus_publish(EventBus *bus, const ModelEvent *model_event);
void event_bus_deliver(EventBus *bus);
