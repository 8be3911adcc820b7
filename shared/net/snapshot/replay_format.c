#include "shared/net/snapshot/replay_format.h"

#include "shared/net/snapshot/snapshot_format.h"

// Keys rise, so `at` only moves forward through the earlier frame, which may be NULL.
static RecordBase find_base(const ReplayFrame *earlier, Tick tick, RecordKey key, int32_t *at) {
    if (earlier == NULL) {
        return (RecordBase){0};
    }
    const SnapshotFrame *records = &earlier->records;
    while (*at < records->entries.count && records->entries.items[*at].key < key) {
        (*at)++;
    }
    if (*at == records->entries.count || records->entries.items[*at].key != key) {
        return (RecordBase){0};
    }
    return (RecordBase){snapshot_frame_values(records, &records->entries.items[*at]),
                        (int32_t)(tick - records->tick) * STEPS_PER_TICK};
}

static void write_frame(BitStream *stream, const ReplayFrame *frame, const ReplayFrame *earlier,
                        const RecordSchemas *schemas) {
    const SnapshotFrame *records = &frame->records;
    const uint32_t step = records->tick * STEPS_PER_TICK;
    const int32_t events =
        bit_stream_count(stream, MIN(frame->events.count, MAX_SENT_EVENTS), 1, MAX_SENT_EVENTS);
    for (int32_t i = 0; i < events; i++) {
        Event event = frame->events.items[i];
        code_event(stream, &event, step);
    }
    const int32_t entries = bit_stream_count(
        stream, MIN(records->entries.count, MAX_REPLAY_ENTRIES), 4, MAX_REPLAY_ENTRIES);
    int32_t at = 0;
    for (int32_t i = 0; i < entries; i++) {
        const FrameEntry *entry = &records->entries.items[i];
        code_key(stream, entry->key);
        entity_record_write(stream, &schemas->of[record_key_type(entry->key)],
                            find_base(earlier, records->tick, entry->key, &at), step,
                            snapshot_frame_values(records, entry));
    }
}

static void read_frame(BitStream *stream, ReplayFrame *frame, const ReplayFrame *earlier,
                       const RecordSchemas *schemas) {
    SnapshotFrame *records = &frame->records;
    const uint32_t step = records->tick * STEPS_PER_TICK;
    const int32_t events = bit_stream_count(stream, 0, 1, MAX_SENT_EVENTS);
    for (int32_t i = 0; i < events; i++) {
        Event event = {0};
        code_event(stream, &event, step);
        *LIST_ADD(frame->events) = event;
    }
    const int32_t entries = bit_stream_count(stream, 0, 4, MAX_REPLAY_ENTRIES);
    int32_t at = 0;
    for (int32_t i = 0; i < entries; i++) {
        const RecordKey key = code_key(stream, 0);
        if (!bit_stream_require(stream, i == 0 || key > records->entries.items[i - 1].key)) {
            return;
        }
        entity_record_read(stream, &schemas->of[record_key_type(key)],
                           find_base(earlier, records->tick, key, &at), step,
                           snapshot_frame_add(records, schemas, key, records->tick));
    }
}

void replay_format_write(BitStream *stream, const ReplayBuffer *buffer,
                         const RecordSchemas *schemas) {
    const Tick first = bit_stream_bits(stream, replay_buffer_oldest(buffer), 32);
    const int32_t count =
        bit_stream_int(stream, (int32_t)(buffer->newest - first) + 1, 1, MAX_REPLAY_TICKS);
    const ReplayFrame *earlier = NULL;
    for (Tick tick = first; tick < first + (Tick)count; tick++) {
        const ReplayFrame *frame = replay_buffer_frame(buffer, tick);
        bit_stream_bool(stream, frame != NULL);
        if (frame != NULL) {
            write_frame(stream, frame, earlier, schemas);
            earlier = frame;
        }
    }
}

void replay_format_read(BitStream *stream, ReplayBuffer *buffer, const RecordSchemas *schemas) {
    const Tick first = bit_stream_bits(stream, 0, 32);
    const int32_t count = bit_stream_int(stream, 1, 1, MAX_REPLAY_TICKS);
    replay_buffer_release(buffer);
    *buffer = replay_buffer_make(count);
    bit_stream_require(stream, first > 0 && first < LAST_TICK);
    const ReplayFrame *earlier = NULL;
    for (Tick tick = first; !stream->failed && tick < first + (Tick)count; tick++) {
        if (bit_stream_bool(stream, false)) {
            ReplayFrame *frame = replay_buffer_begin_frame(buffer, tick);
            read_frame(stream, frame, earlier, schemas);
            earlier = frame;
        }
    }
    bit_stream_require(stream, earlier != NULL);
}
