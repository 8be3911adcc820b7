#include "shared/net/snapshot/snapshot_reader.h"

#include <string.h>

enum { PENDING_TICKS = 4 };

typedef struct {
    Tick tick; // 0 when unused
    Seconds at;
    int32_t baseline_ago, part_count;
    LIST(SnapshotMessage) parts; // sorted by part number
} PendingSnapshot;

struct SnapshotReader {
    RecordSchemas schemas;
    SnapshotFrame frames[SNAPSHOT_HISTORY_TICKS]; // by tick
    PendingSnapshot pending[PENDING_TICKS];
    Tick delivered, newest_complete;
    int32_t next_event, event_count;
    Event events[MAX_SENT_EVENTS];
};

SnapshotReader *snapshot_reader_create(Tick first_tick) {
    SnapshotReader *reader = NEW(SnapshotReader);
    record_schemas_init(&reader->schemas);
    reader->delivered = MAX(first_tick, 1) - 1;
    return reader;
}

void snapshot_reader_destroy(SnapshotReader *reader) {
    if (reader == NULL) {
        return;
    }
    for (int32_t i = 0; i < SNAPSHOT_HISTORY_TICKS; i++) {
        snapshot_frame_release(&reader->frames[i]);
    }
    for (int32_t i = 0; i < PENDING_TICKS; i++) {
        free(reader->pending[i].parts.items);
    }
    free(reader);
}

Tick snapshot_reader_tick_of(const SnapshotReader *reader, const SnapshotMessage *part) {
    return part->baseline_ago == 0 ? part->tick : tick_near(part->tick, reader->delivered);
}

Tick snapshot_reader_newest(const SnapshotReader *reader) {
    return reader->newest_complete;
}

int32_t snapshot_reader_next_event(const SnapshotReader *reader) {
    return reader->next_event;
}

const SnapshotFrame *snapshot_reader_frame(const SnapshotReader *reader, Tick tick) {
    const SnapshotFrame *frame = &reader->frames[tick % SNAPSHOT_HISTORY_TICKS];
    return tick != 0 && frame->tick == tick ? frame : NULL;
}

const RecordSchemas *snapshot_reader_schemas(const SnapshotReader *reader) {
    return &reader->schemas;
}

// The list starts at or before the first missing event, unless the server has dropped some.
static void read_events(SnapshotReader *reader, BitStream *stream, uint32_t step) {
    int32_t known = 0;
    for (int32_t i = 0;
         bit_stream_bool(stream, false) && bit_stream_require(stream, i < MAX_SENT_EVENTS); i++) {
        if (i == 0) {
            const int32_t first = bit_stream_int(stream, 0, 0, EVENT_CYCLE - 1);
            known = (reader->next_event - first + EVENT_CYCLE) % EVENT_CYCLE;
            if (known > MAX_SENT_EVENTS) {
                known = 0;
                reader->next_event = first;
            }
        }
        Event event = {0};
        code_event(stream, &event, step);
        if (i >= known) {
            reader->events[reader->event_count++] = event;
            reader->next_event = (reader->next_event + 1) % EVENT_CYCLE;
        }
    }
}

typedef struct {
    const RecordSchemas *schemas;
    const SnapshotFrame *baseline;
    SnapshotFrame *frame;
    int32_t consumed; // how many of the baseline's entries have been handled
    BitStream stream;
} Builder;

static int32_t *add(Builder *builder, RecordKey key, Tick tick) {
    const SnapshotFrame *frame = builder->frame;
    const int32_t count = frame->entries.count;
    bit_stream_require(&builder->stream,
                       count < MAX_FRAME_ENTRIES &&
                           (count == 0 || frame->entries.items[count - 1].key < key));
    return snapshot_frame_add(builder->frame, builder->schemas, key, tick);
}

// Copies the baseline's entries up to `end`. If `unchanged`, they get the new frame's tick.
static void carry_over(Builder *builder, int32_t end, bool unchanged) {
    const SnapshotFrame *baseline = builder->baseline;
    bit_stream_require(&builder->stream,
                       end >= builder->consumed && end <= baseline->entries.count);
    for (; builder->consumed < end && !builder->stream.failed; builder->consumed++) {
        const FrameEntry *entry = &baseline->entries.items[builder->consumed];
        memcpy(add(builder, entry->key, unchanged ? builder->frame->tick : entry->tick),
               snapshot_frame_values(baseline, entry),
               (size_t)builder->schemas->of[record_key_type(entry->key)].count * sizeof(int32_t));
    }
}

static void read_record(Builder *builder, RecordKey key, RecordBase base) {
    const Tick tick = builder->frame->tick;
    int32_t *values = add(builder, key, tick);
    entity_record_read(&builder->stream, &builder->schemas->of[record_key_type(key)], base,
                       tick * STEPS_PER_TICK, values);
}

static void apply(Builder *builder, SnapshotOperation operation) {
    const SnapshotFrame *baseline = builder->baseline;
    if (operation == OPERATION_CREATE) {
        read_record(builder, code_key(&builder->stream, 0), (RecordBase){0});
    } else if (operation == OPERATION_DEFERRED) {
        carry_over(builder, builder->consumed + 1, false);
    } else if (bit_stream_require(&builder->stream, builder->consumed < baseline->entries.count)) {
        const FrameEntry *base = &baseline->entries.items[builder->consumed++];
        const Tick ago = builder->frame->tick - base->tick;
        if (operation == OPERATION_UPDATE &&
            bit_stream_require(&builder->stream, ago < SNAPSHOT_HISTORY_TICKS)) {
            read_record(
                builder, base->key,
                (RecordBase){snapshot_frame_values(baseline, base), (int32_t)ago * STEPS_PER_TICK});
        }
    }
}

static bool read_part(SnapshotReader *reader, Builder *builder, const SnapshotMessage *part) {
    BitStream *stream = &builder->stream;
    *stream = bit_stream_reader(part->body, (part->body_bits + 7) / 8);
    if (part->part == 0) {
        read_events(reader, stream, builder->frame->tick * STEPS_PER_TICK);
    } else {
        carry_over(builder, code_unchanged(stream, 0), false);
    }
    for (SnapshotOperation operation = code_operation(stream, 0);
         operation != OPERATION_END && !stream->failed; operation = code_operation(stream, 0)) {
        carry_over(builder, builder->consumed + code_unchanged(stream, 0), true);
        apply(builder, operation);
    }
    if (part->part == part->part_count - 1) {
        carry_over(builder, builder->baseline->entries.count, true);
    }
    return !stream->failed;
}

static bool deliver(SnapshotReader *reader, PendingSnapshot *pending, SnapshotHandler *handle,
                    void *context) {
    static const SnapshotFrame NOTHING = {0};
    const Tick tick = pending->tick;
    pending->tick = 0;
    const SnapshotFrame *baseline =
        pending->baseline_ago == 0
            ? &NOTHING
            : snapshot_reader_frame(reader, tick - (Tick)pending->baseline_ago);
    if (baseline == NULL) {
        return true; // it was delayed so long that its tick was recovered wrongly
    }
    Builder builder = {
        &reader->schemas, baseline, &reader->frames[tick % SNAPSHOT_HISTORY_TICKS], 0, {0}};
    snapshot_frame_clear(builder.frame, tick);
    reader->event_count = 0;
    for (int32_t i = 0; i < pending->parts.count; i++) {
        if (!read_part(reader, &builder, &pending->parts.items[i])) {
            snapshot_frame_clear(builder.frame, 0);
            return false;
        }
    }
    carry_over(&builder, baseline->entries.count, false);
    if (builder.stream.failed) {
        snapshot_frame_clear(builder.frame, 0);
        return false;
    }
    const bool complete = pending->parts.count == pending->part_count;
    reader->delivered = tick;
    reader->newest_complete = complete ? tick : reader->newest_complete;
    handle(context,
           &(Snapshot){builder.frame, complete, pending->at, reader->events, reader->event_count});
    return true;
}

// Delivers the pending snapshots up to `last`, oldest first, complete or not.
static bool deliver_until(SnapshotReader *reader, Tick last, SnapshotHandler *handle,
                          void *context) {
    for (;;) {
        PendingSnapshot *oldest = NULL;
        for (int32_t i = 0; i < PENDING_TICKS; i++) {
            PendingSnapshot *pending = &reader->pending[i];
            if (pending->tick != 0 && pending->tick <= last &&
                (oldest == NULL || pending->tick < oldest->tick)) {
                oldest = pending;
            }
        }
        if (oldest == NULL) {
            return true;
        }
        if (!deliver(reader, oldest, handle, context)) {
            return false;
        }
    }
}

static void insert_part(PendingSnapshot *pending, const SnapshotMessage *part) {
    int32_t at = 0;
    while (at < pending->parts.count && pending->parts.items[at].part < part->part) {
        at++;
    }
    if (at == pending->parts.count || pending->parts.items[at].part != part->part) {
        SnapshotMessage *last = LIST_ADD(pending->parts);
        SnapshotMessage *place = &pending->parts.items[at];
        memmove(place + 1, place, (size_t)(last - place) * sizeof *place);
        *place = *part;
    }
}

bool snapshot_reader_take(SnapshotReader *reader, const SnapshotMessage *part, Seconds at,
                          SnapshotHandler *handle, void *context) {
    const Tick tick = snapshot_reader_tick_of(reader, part);
    PendingSnapshot *pending = &reader->pending[tick % PENDING_TICKS];
    if (tick <= reader->delivered || tick < pending->tick) {
        return true;
    }
    if (pending->tick != tick) {
        if (!deliver_until(reader, pending->tick, handle, context)) {
            return false;
        }
        pending->tick = tick;
        pending->at = at;
        pending->baseline_ago = part->baseline_ago;
        pending->part_count = part->part_count;
        pending->parts.count = 0;
    }
    if (part->part_count != pending->part_count || part->baseline_ago != pending->baseline_ago) {
        return false;
    }
    insert_part(pending, part);
    return pending->parts.count < pending->part_count ||
           deliver_until(reader, tick, handle, context);
}
