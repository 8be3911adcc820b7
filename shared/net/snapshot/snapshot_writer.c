#include "shared/net/snapshot/snapshot_writer.h"

#include "shared/net/snapshot/snapshot_planner.h"

#include <string.h>

enum {
    EVENT_BYTES = SNAPSHOT_BODY / 2,
    LONGEST_EVENT_BITS = 256,
    EAGER_TICKS = 10, // of whole snapshots to a client that acknowledges none; then one in
    SLOW_PERIOD = 4,
    OPERATION_BITS = 128, // bounds what goes round a record, and a part's end
};

struct SnapshotWriter {
    int32_t budget;
    ClientBaseline
        holdings[SNAPSHOT_HISTORY_TICKS]; // what the client has if that tick's snapshot arrives
    Tick acknowledged;                    // 0 for none
    Event events[MAX_SENT_EVENTS];        // by number
    int32_t first_event, event_count;
    uint32_t unheard;  // ticks in a row without a baseline
    SnapshotPlan plan; // scratch
};

SnapshotWriter *snapshot_writer_create(int32_t budget) {
    SnapshotWriter *snapshot_writer = NEW(SnapshotWriter);
    snapshot_writer->budget = budget;
    return snapshot_writer;
}

void snapshot_writer_destroy(SnapshotWriter *snapshot_writer) {
    if (snapshot_writer != NULL) {
        for (int32_t i = 0; i < SNAPSHOT_HISTORY_TICKS; i++) {
            free(snapshot_writer->holdings[i].entries.items);
        }
        snapshot_plan_release(&snapshot_writer->plan);
        free(snapshot_writer);
    }
}

static Event *event_at(SnapshotWriter *snapshot_writer, int32_t index) {
    return &snapshot_writer->events[(snapshot_writer->first_event + index) % MAX_SENT_EVENTS];
}

static void drop_events(SnapshotWriter *snapshot_writer, int32_t count) {
    snapshot_writer->first_event = (snapshot_writer->first_event + count) % EVENT_CYCLE;
    snapshot_writer->event_count -= count;
}

void snapshot_writer_add_event(SnapshotWriter *snapshot_writer, const Event *event) {
    if (snapshot_writer->event_count == MAX_SENT_EVENTS) {
        drop_events(snapshot_writer, 1);
    }
    *event_at(snapshot_writer, snapshot_writer->event_count++) = *event;
}

void snapshot_writer_acknowledge(SnapshotWriter *snapshot_writer, Tick tick, int32_t next_event) {
    if (tick > snapshot_writer->acknowledged &&
        snapshot_writer->holdings[tick % SNAPSHOT_HISTORY_TICKS].tick == tick) {
        snapshot_writer->acknowledged = tick;
    }
    const int32_t arrived = (next_event - snapshot_writer->first_event + EVENT_CYCLE) % EVENT_CYCLE;
    if (arrived <= snapshot_writer->event_count) {
        drop_events(snapshot_writer, arrived);
    }
}

// The oldest first, each after a 1 bit, and as many as fit.
static void write_events(SnapshotWriter *snapshot_writer, BitStream *stream, uint32_t step) {
    while (snapshot_writer->event_count > 0 &&
           step - event_at(snapshot_writer, 0)->step > OLDEST_EVENT_STEPS) {
        drop_events(snapshot_writer, 1);
    }
    for (int32_t i = 0;
         bit_stream_bool(stream, i < snapshot_writer->event_count &&
                                     stream->position + LONGEST_EVENT_BITS <= EVENT_BYTES * 8);
         i++) {
        if (i == 0) {
            bit_stream_int(stream, snapshot_writer->first_event, 0, EVENT_CYCLE - 1);
        }
        Event event = *event_at(snapshot_writer, i);
        code_event(stream, &event, step);
    }
}

typedef struct {
    int32_t count;
    BitStream streams[MAX_SNAPSHOT_PARTS];
    uint8_t bodies[MAX_SNAPSHOT_PARTS][SNAPSHOT_BODY];
} Parts;

static BitStream *begin_part(Parts *parts) {
    assert(parts->count < MAX_SNAPSHOT_PARTS);
    parts->streams[parts->count] = bit_stream_writer(parts->bodies[parts->count], SNAPSHOT_BODY);
    return &parts->streams[parts->count++];
}

static void write_changes(const SnapshotPlan *plan, const SnapshotHistory *snapshot_history,
                          Parts *parts) {
    BitStream *stream = &parts->streams[0];
    int32_t covered = 0;
    for (int32_t i = 0; i < plan->changes.count; i++) {
        const PlannedChange *change = &plan->changes.items[i];
        if (change->withheld) {
            continue;
        }
        if (stream->position + change->delta.bits + OPERATION_BITS > stream->limit) {
            code_operation(stream, OPERATION_END);
            stream = begin_part(parts);
            code_unchanged(stream, covered);
        }
        code_operation(stream, change->operation);
        code_unchanged(stream, change->baseline_index - covered);
        covered = change->baseline_index + (change->operation != OPERATION_CREATE);
        if (change->operation == OPERATION_CREATE) {
            code_key(stream, change->key);
        }
        if (change->delta.bits > 0) {
            bit_stream_append(stream, &snapshot_history->deltas.items[change->delta.offset],
                              change->delta.bits);
        }
    }
    code_operation(stream, OPERATION_END);
}

void snapshot_writer_send(SnapshotWriter *snapshot_writer, SnapshotHistory *snapshot_history,
                          const ClientInterest *interest, Message *message, PacketSink sink,
                          PeerId peer) {
    static const ClientBaseline NOTHING = {0};
    const Tick tick = snapshot_history->tick;
    const bool has_baseline = snapshot_writer->acknowledged != 0 &&
                              tick - snapshot_writer->acknowledged < SNAPSHOT_HISTORY_TICKS;
    // Whole snapshots are large, and would keep a client or a link that has fallen behind there.
    snapshot_writer->unheard = has_baseline ? 0 : snapshot_writer->unheard + 1;
    if (snapshot_writer->unheard > EAGER_TICKS && snapshot_writer->unheard % SLOW_PERIOD != 0) {
        return;
    }
    const ClientBaseline *baseline =
        has_baseline
            ? &snapshot_writer->holdings[snapshot_writer->acknowledged % SNAPSHOT_HISTORY_TICKS]
            : &NOTHING;

    Parts parts;
    parts.count = 0;
    write_events(snapshot_writer, begin_part(&parts), tick * STEPS_PER_TICK);
    snapshot_plan_make(&snapshot_writer->plan, snapshot_history, interest, baseline,
                       snapshot_writer->budget * 8 - parts.streams[0].position,
                       &snapshot_writer->holdings[tick % SNAPSHOT_HISTORY_TICKS]);
    write_changes(&snapshot_writer->plan, snapshot_history, &parts);

    SnapshotMessage *snapshot = &message->snapshot;
    snapshot->tick = tick;
    snapshot->baseline_ago = has_baseline ? (int32_t)(tick - snapshot_writer->acknowledged) : 0;
    snapshot->part_count = parts.count;
    for (int32_t part = 0; part < parts.count; part++) {
        assert(!parts.streams[part].failed);
        snapshot->part = part;
        snapshot->body_bits = parts.streams[part].position;
        memcpy(snapshot->body, parts.bodies[part],
               (size_t)bit_stream_bytes_used(&parts.streams[part]));
        message_send(sink, peer, message);
    }
}
