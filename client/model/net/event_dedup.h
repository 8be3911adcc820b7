// My own jump or shot turns up many times: in the unfinished step, when that is committed, in each
// replay, and at last from the server. This tells the first time from its echoes.
#pragma once

#include "shared/sim/event.h"

enum { MAX_PLAYED_EVENTS = 128 };

typedef enum {
    SOURCE_UNFINISHED, // the step that each frame takes afresh
    SOURCE_PREDICTED,
    SOURCE_SERVER,
} EventSource;

// A zeroed one is empty.
typedef struct {
    struct {
        Event event;
        uint32_t claimed_in; // the replay in which it last turned up
        bool used, confirmed;
    } played[MAX_PLAYED_EVENTS];
    int32_t next;
    uint32_t replay;
} EventDedup;

// Prediction starts again from a snapshot, and will make its unconfirmed events once more.
void event_dedup_begin_replay(EventDedup *dedup);

// Whether the event has yet to be played. From now on it has been.
bool event_dedup_is_new(EventDedup *dedup, const Event *event, EventSource source);
