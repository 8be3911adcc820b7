#include "net/feed.h"

#include "net/plan.h"

#include <string.h>

enum {
    EVENT_BYTES = SNAPSHOT_BODY / 2,
    LONGEST_EVENT_BITS = 256,
    EAGER_TICKS = 10, // of whole snapshots to a client that acknowledges none; then one in
    SLOW_PERIOD = 4,
    OPERATION_BITS = 128, // bounds what goes round a record, and a part's end
};

struct Feed {
    int32_t budget;
    Holding holdings[LEDGER_TICKS]; // what the client has if that tick's snapshot arrives
    Tick acknowledged;              // 0 for none
    Event events[MAX_SENT_EVENTS];  // by number
    int32_t first_event, event_count;
    uint32_t unheard; // ticks in a row without a baseline
    Plan plan;        // scratch
};

Feed *feed_create(int32_t budget) {
    Feed *feed = NEW(Feed);
    feed->budget = budget;
    return feed;
}

void feed_destroy(Feed *feed) {
    if (feed != NULL) {
        for (int32_t i = 0; i < LEDGER_TICKS; i++) {
            free(feed->holdings[i].entries.items);
        }
        plan_release(&feed->plan);
        free(feed);
    }
}

static Event *event_at(Feed *feed, int32_t index) {
    return &feed->events[(feed->first_event + index) % MAX_SENT_EVENTS];
}

static void drop_events(Feed *feed, int32_t count) {
    feed->first_event = (feed->first_event + count) % EVENT_CYCLE;
    feed->event_count -= count;
}

void feed_add_event(Feed *feed, const Event *event) {
    if (feed->event_count == MAX_SENT_EVENTS) {
        drop_events(feed, 1);
    }
    *event_at(feed, feed->event_count++) = *event;
}

void feed_acknowledge(Feed *feed, Tick tick, int32_t next_event) {
    if (tick > feed->acknowledged && feed->holdings[tick % LEDGER_TICKS].tick == tick) {
        feed->acknowledged = tick;
    }
    const int32_t arrived = (next_event - feed->first_event + EVENT_CYCLE) % EVENT_CYCLE;
    if (arrived <= feed->event_count) {
        drop_events(feed, arrived);
    }
}

// The oldest first, each after a 1 bit, and as many as fit.
static void write_events(Feed *feed, Stream *stream, uint32_t step) {
    while (feed->event_count > 0 && step - event_at(feed, 0)->step > OLDEST_EVENT_STEPS) {
        drop_events(feed, 1);
    }
    for (int32_t i = 0;
         stream_bool(stream, i < feed->event_count &&
                                 stream->position + LONGEST_EVENT_BITS <= EVENT_BYTES * 8);
         i++) {
        if (i == 0) {
            stream_int(stream, feed->first_event, 0, EVENT_CYCLE - 1);
        }
        Event event = *event_at(feed, i);
        code_event(stream, &event, step);
    }
}

typedef struct {
    int32_t count;
    Stream streams[MAX_SNAPSHOT_PARTS];
    uint8_t bodies[MAX_SNAPSHOT_PARTS][SNAPSHOT_BODY];
} Parts;

static Stream *begin_part(Parts *parts) {
    assert(parts->count < MAX_SNAPSHOT_PARTS);
    parts->streams[parts->count] = stream_writer(parts->bodies[parts->count], SNAPSHOT_BODY);
    return &parts->streams[parts->count++];
}

static void write_changes(const Plan *plan, const Catalog *catalog, Parts *parts) {
    Stream *stream = &parts->streams[0];
    int32_t covered = 0;
    for (int32_t i = 0; i < plan->changes.count; i++) {
        const Change *change = &plan->changes.items[i];
        if (change->withheld) {
            continue;
        }
        if (stream->position + change->coding.bits + OPERATION_BITS > stream->limit) {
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
        if (change->coding.bits > 0) {
            stream_append(stream, &catalog->codings.items[change->coding.offset],
                          change->coding.bits);
        }
    }
    code_operation(stream, OPERATION_END);
}

void feed_send(Feed *feed, Catalog *catalog, const Viewer *viewer, Message *message, Outlet outlet,
               PeerId peer) {
    static const Holding NOTHING = {0};
    const Tick tick = catalog->tick;
    const bool has_baseline = feed->acknowledged != 0 && tick - feed->acknowledged < LEDGER_TICKS;
    // Whole snapshots are large, and would keep a client or a link that has fallen behind there.
    feed->unheard = has_baseline ? 0 : feed->unheard + 1;
    if (feed->unheard > EAGER_TICKS && feed->unheard % SLOW_PERIOD != 0) {
        return;
    }
    const Holding *baseline =
        has_baseline ? &feed->holdings[feed->acknowledged % LEDGER_TICKS] : &NOTHING;

    Parts parts;
    parts.count = 0;
    write_events(feed, begin_part(&parts), tick * STEPS_PER_TICK);
    plan_make(&feed->plan, catalog, viewer, baseline, feed->budget * 8 - parts.streams[0].position,
              &feed->holdings[tick % LEDGER_TICKS]);
    write_changes(&feed->plan, catalog, &parts);

    SnapshotMessage *snapshot = &message->snapshot;
    snapshot->tick = tick;
    snapshot->baseline_ago = has_baseline ? (int32_t)(tick - feed->acknowledged) : 0;
    snapshot->part_count = parts.count;
    for (int32_t part = 0; part < parts.count; part++) {
        assert(!parts.streams[part].failed);
        snapshot->part = part;
        snapshot->body_bits = parts.streams[part].position;
        memcpy(snapshot->body, parts.bodies[part], (size_t)stream_bytes_used(&parts.streams[part]));
        outlet_send(outlet, peer, message);
    }
}
