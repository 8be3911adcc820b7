#include "shared/net/snapshot/replay_buffer.h"

#include <string.h>

#define COPY_LIST(to, from, length)                                                                \
    do {                                                                                           \
        (to).count = (length);                                                                     \
        if ((to).count > 0) {                                                                      \
            memcpy(LIST_RESERVE(to, (to).count), from, (size_t)(to).count * sizeof *(from));       \
        }                                                                                          \
    } while (false)

ReplayBuffer replay_buffer_make(int32_t ticks) {
    return (ReplayBuffer){NEW_ARRAY(ReplayFrame, ticks), .capacity = ticks};
}

void replay_buffer_release(ReplayBuffer *buffer) {
    for (int32_t i = 0; i < buffer->capacity; i++) {
        snapshot_frame_release(&buffer->frames[i].records);
        free(buffer->frames[i].events.items);
    }
    free(buffer->frames);
    *buffer = (ReplayBuffer){0};
}

ReplayFrame *replay_buffer_begin_frame(ReplayBuffer *buffer, Tick tick) {
    ReplayFrame *frame = &buffer->frames[tick % (Tick)buffer->capacity];
    snapshot_frame_clear(&frame->records, tick);
    frame->events.count = 0;
    buffer->newest = tick;
    return frame;
}

void replay_buffer_add(ReplayBuffer *buffer, const SnapshotFrame *records, const Event *events,
                       int32_t event_count) {
    ReplayFrame *frame = replay_buffer_begin_frame(buffer, records->tick);
    COPY_LIST(frame->records.entries, records->entries.items, records->entries.count);
    COPY_LIST(frame->records.values, records->values.items, records->values.count);
    COPY_LIST(frame->events, events, event_count);
}

Tick replay_buffer_oldest(const ReplayBuffer *buffer) {
    return buffer->newest - MIN(buffer->newest, (Tick)buffer->capacity) + 1;
}

const ReplayFrame *replay_buffer_frame(const ReplayBuffer *buffer, Tick tick) {
    if (tick < replay_buffer_oldest(buffer) || tick > buffer->newest) {
        return NULL;
    }
    const ReplayFrame *frame = &buffer->frames[tick % (Tick)buffer->capacity];
    return frame->records.tick == tick ? frame : NULL;
}
