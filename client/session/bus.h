// How the model tells views that something happened, without knowing who they are.
#pragma once

#include "net/message.h"

enum { SCOPE_GLOBAL = NOBODY, SCOPE_ANY = -2 }; // or else a PlayerId

// The first names are the EventKinds, whose payload is `event` and whose scope is its tee.
typedef enum {
    NOTICE_CHAT = EVENT_KIND_COUNT, // global; `chat`
    NOTICE_PROFILE,                 // a player's name, look or team has changed
    NOTICE_PHASE,                   // a local player's stage has entered a new phase
    NOTICE_MAP,                     // global: the model has a new map
    NOTICE_CAME,                    // a player has joined, or was here before us
    NOTICE_WENT, // a player has left; the model keeps their name and key until the slot is reused
    NOTICE_PAGE, // global: the server has sent a page to be shown
    NOTICE_SEEK, // global: a demo has jumped to another moment
    NOTICE_PACE, // a local player has passed a waypoint, or their finish is a best; `pace`
    NOTICE_NAME_COUNT,
} NoticeName;

// How a lap compares with earlier ones.
typedef enum {
    PACE_UNKNOWN,
    PACE_AHEAD,
    PACE_BEHIND,
    PACE_GOLD,   // the last segment was the fastest yet
    PACE_BEST,   // the whole lap was, and the server has verified it
    PACE_RECORD, // of the server
} Pace;

typedef struct {
    int32_t scope;
    int32_t name; // an EventKind or a NoticeName
    union {
        Event event;
        ChatMessage chat;
        Pace pace;
    };
} Notice;

typedef void NoticeHandler(void *context, const Notice *notice);

// What subscriptions belong to. Its address is its identity, so it must stay put while attached.
typedef struct Listener {
    const struct Listener *parent; // may be NULL
    void *context;
} Listener;

typedef struct Bus Bus;

Bus *bus_create(void);
void bus_destroy(Bus *bus);

// Handlers may subscribe, publish and detach.
void bus_subscribe(Bus *bus, const Listener *listener, int32_t scope, int32_t name,
                   NoticeHandler *handle);

// The handler runs after the plain ones, with only the last of that frame's notices.
void bus_subscribe_once_per_frame(Bus *bus, const Listener *listener, int32_t scope, int32_t name,
                                  NoticeHandler *handle);

// Drops the subscriptions of the listener and of all its descendants.
void bus_detach(Bus *bus, const Listener *listener);

// Notices wait for bus_deliver, once a frame, so that handlers find the model whole and current.
void bus_publish(Bus *bus, const Notice *notice);
void bus_deliver(Bus *bus);
