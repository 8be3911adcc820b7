// A local player's event, such as a jump, is generated many times: by the unfinished step, by the
// final one, by each replay, and by the server. This lets only the first through.
#pragma once

#include "shared/sim/event.h"

enum { MAX_PLAYED_EVENTS = 128 };

typedef enum {
    SOURCE_UNFINISHED, // the partial step that each frame simulates again
    SOURCE_PREDICTED,
    SOURCE_SERVER,
} EventSource;

// A zeroed one is empty.
typedef struct {
    struct {
        Event event;
        uint32_t claimed_in; // the last replay that generated it
        bool used, confirmed;
    } played[MAX_PLAYED_EVENTS];
    int32_t next;
    uint32_t replay;
} EventDedup;

// Call when prediction resets to a snapshot, and will generate its unconfirmed events again.
void event_dedup_begin_replay(EventDedup *dedup);

// Whether the event has not been played yet. It is then recorded as played.
bool event_dedup_is_new(EventDedup *dedup, const Event *event, EventSource source);
