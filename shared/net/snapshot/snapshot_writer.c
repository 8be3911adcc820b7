#include "shared/net/snapshot/snapshot_writer.h"

#include "shared/net/snapshot/snapshot_planner.h"

#include <string.h>

enum {
    EVENT_BYTES = SNAPSHOT_BODY / 2,
    LONGEST_EVENT_BITS = 256,
    EAGER_TICKS = 10, // of full snapshots to a client that acknowledges none; then one tick in
    SLOW_PERIOD = 4,
    OPERATION_BITS = 128, // an upper bound for a record's header and the part's end marker
};

struct SnapshotWriter {
    int32_t budget;
    ClientBaseline
        baselines[SNAPSHOT_HISTORY_TICKS]; // by tick: what the client has if that snapshot arrives
    Tick acknowledged;                     // 0 for none
    Event events[MAX_SENT_EVENTS];         // by number
    int32_t first_event, event_count;
    uint32_t ticks_without_baseline; // consecutive ticks
    SnapshotPlan plan;               // scratch space
};

SnapshotWriter *snapshot_writer_create(int32_t budget) {
    SnapshotWriter *writer = NEW(SnapshotWriter);
    writer->budget = budget;
    return writer;
}

void snapshot_writer_destroy(SnapshotWriter *writer) {
    if (writer != NULL) {
        for (int32_t i = 0; i < SNAPSHOT_HISTORY_TICKS; i++) {
            free(writer->baselines[i].entries.items);
        }
        snapshot_plan_release(&writer->plan);
        free(writer);
    }
}

static Event *event_at(SnapshotWriter *writer, int32_t index) {
    return &writer->events[(writer->first_event + index) % MAX_SENT_EVENTS];
}

static void drop_events(SnapshotWriter *writer, int32_t count) {
    writer->first_event = (writer->first_event + count) % EVENT_CYCLE;
    writer->event_count -= count;
}

void snapshot_writer_add_event(SnapshotWriter *writer, const Event *event) {
    if (writer->event_count == MAX_SENT_EVENTS) {
        drop_events(writer, 1);
    }
    *event_at(writer, writer->event_count++) = *event;
}

void snapshot_writer_acknowledge(SnapshotWriter *writer, Tick tick, int32_t next_event) {
    if (tick > writer->acknowledged &&
        writer->baselines[tick % SNAPSHOT_HISTORY_TICKS].tick == tick) {
        writer->acknowledged = tick;
    }
    const int32_t arrived = (next_event - writer->first_event + EVENT_CYCLE) % EVENT_CYCLE;
    if (arrived <= writer->event_count) {
        drop_events(writer, arrived);
    }
}

// The oldest first, each after a 1 bit, and as many as fit.
static void write_events(SnapshotWriter *writer, BitStream *stream, uint32_t step) {
    while (writer->event_count > 0 && step - event_at(writer, 0)->step > OLDEST_EVENT_STEPS) {
        drop_events(writer, 1);
    }
    for (int32_t i = 0;
         bit_stream_bool(stream, i < writer->event_count &&
                                     stream->position + LONGEST_EVENT_BITS <= EVENT_BYTES * 8);
         i++) {
        if (i == 0) {
            bit_stream_int(stream, writer->first_event, 0, EVENT_CYCLE - 1);
        }
        Event event = *event_at(writer, i);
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

static void write_changes(const SnapshotPlan *plan, const SnapshotHistory *history, Parts *parts) {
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
            bit_stream_append(stream, &history->deltas.items[change->delta.offset],
                              change->delta.bits);
        }
    }
    code_operation(stream, OPERATION_END);
}

void snapshot_writer_send(SnapshotWriter *writer, SnapshotHistory *history,
                          const ClientInterest *interest, Message *message, PacketSink sink,
                          PeerId peer) {
    static const ClientBaseline NOTHING = {0};
    const Tick tick = history->tick;
    const bool has_baseline =
        writer->acknowledged != 0 && tick - writer->acknowledged < SNAPSHOT_HISTORY_TICKS;
    // Full snapshots are large, and sending one every tick would keep a slow client from catching
    // up.
    writer->ticks_without_baseline = has_baseline ? 0 : writer->ticks_without_baseline + 1;
    if (writer->ticks_without_baseline > EAGER_TICKS &&
        writer->ticks_without_baseline % SLOW_PERIOD != 0) {
        return;
    }
    const ClientBaseline *baseline =
        has_baseline ? &writer->baselines[writer->acknowledged % SNAPSHOT_HISTORY_TICKS] : &NOTHING;

    Parts parts;
    parts.count = 0;
    write_events(writer, begin_part(&parts), tick * STEPS_PER_TICK);
    snapshot_plan_make(&writer->plan, history, interest, baseline,
                       writer->budget * 8 - parts.streams[0].position,
                       &writer->baselines[tick % SNAPSHOT_HISTORY_TICKS]);
    write_changes(&writer->plan, history, &parts);

    SnapshotMessage *snapshot = &message->snapshot;
    snapshot->tick = tick;
    snapshot->baseline_ago = has_baseline ? (int32_t)(tick - writer->acknowledged) : 0;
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
