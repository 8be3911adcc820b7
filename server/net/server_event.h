// How a part of the server reaches the parts above it, which it may not call.
#pragma once

#include "server/net/client.h"

typedef enum {
    SERVER_EVENT_BROADCAST,   // `message` is about to go to everyone
    SERVER_EVENT_CLIENT_LEFT, // `client` is out of the table, and freed next; `text` says why
    SERVER_EVENT_CHANGE_MAP,  // to `map_index` of the rotation
    SERVER_EVENT_TUNINGS_CHANGED,
    SERVER_EVENT_BOT_SKILL_CHANGED,
    SERVER_EVENT_MAIN_MATCH_RESTARTED,
    SERVER_EVENT_VOTE_PASSED, // `text` is its console command
    SERVER_EVENT_SHUTDOWN,
} ServerEventKind;

typedef struct {
    ServerEventKind kind;
    const Message *message;
    Client *client;
    const char *text;
    int32_t map_index;
} ServerEvent;

typedef struct {
    void (*handle)(void *context, const ServerEvent *event);
    void *context;
} ServerEventSink;

// Synchronous: server.c has handled the event when this returns, so messages keep their order.
static inline void server_event_emit(ServerEventSink sink, ServerEvent event) {
    sink.handle(sink.context, &event);
}
