// A ring buffer of the last ticks' snapshot frames and events, to play them again.
#pragma once

#include "shared/net/snapshot/snapshot_frame.h"
#include "shared/sim/event.h"

typedef struct {
    SnapshotFrame records;
    LIST(Event) events; // that led to it
} ReplayFrame;

typedef struct {
    ReplayFrame *frames; // by tick
    int32_t capacity;
    Tick newest; // 0 while it is empty
} ReplayBuffer;

ReplayBuffer replay_buffer_make(int32_t ticks);
void replay_buffer_release(ReplayBuffer *buffer);

// Returns an empty frame for the caller to fill. Ticks must rise, and may have gaps.
ReplayFrame *replay_buffer_begin_frame(ReplayBuffer *buffer, Tick tick);

// Copies both. Once the buffer has gone round, it allocates only for a frame larger than before.
void replay_buffer_add(ReplayBuffer *buffer, const SnapshotFrame *records, const Event *events,
                       int32_t event_count);

// NULL if that tick was never added, or is too old.
const ReplayFrame *replay_buffer_frame(const ReplayBuffer *buffer, Tick tick);

// No earlier tick is kept.
Tick replay_buffer_oldest(const ReplayBuffer *buffer);
