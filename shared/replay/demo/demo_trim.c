#include "shared/replay/demo/demo_trim.h"

#include "shared/replay/demo/demo_head.h"
#include "shared/replay/demo/demo_writer.h"

#include <math.h>
#include <string.h>

typedef struct {
    Demo *demo;
    const DemoFrame *frame;
    TrimProgress *progress;
    Tick first, last;
    State state;
    DemoLaps laps;
    ByteWriter out;
    DemoWriter *writer;
    // As last written:
    bool present[MAX_PLAYERS];
    StatsRow counters[MAX_PLAYERS];
} Trim;

static Tick tick_at(const Demo *demo, Seconds time) {
    const double ticks = demo_last_tick(demo) - demo_first_tick(demo);
    return demo_first_tick(demo) + (Tick)fmin(fmax(round(time * TICKS_PER_SECOND), 0), ticks);
}

static void read_frame(Trim *trim) {
    const DemoFrame *frame = trim->frame;
    demo_state(trim->demo, &trim->state);
    demo_laps_update(&trim->laps, &trim->state, frame->events.items, frame->events.count);
    FOR_EACH_ID (id, trim->state.player_ids) {
        if (frame->has_lap[id]) {
            demo_laps_set(&trim->laps, &frame->laps[id]);
        }
    }
}

static bool has_lap_notes(const DemoFrame *frame) {
    return memchr(frame->has_lap, true, sizeof frame->has_lap) != NULL;
}

// A race without notes of laps is read from its start, for the splits that come before the range.
static void go_to_first(Trim *trim) {
    if (trim->first > trim->frame->tick) {
        demo_seek(trim->demo, trim->first - 1);
        if (map_has_course(demo_map(trim->demo)) && !has_lap_notes(trim->frame)) {
            demo_seek(trim->demo, 0);
        }
    }
    read_frame(trim);
    while (trim->frame->tick < trim->first && !trim->progress->cancel && demo_next(trim->demo)) {
        read_frame(trim);
    }
}

static void copy_players(Trim *trim) {
    const DemoFrame *frame = trim->frame;
    for (PlayerId id = 0; id < MAX_PLAYERS; id++) {
        const bool present = frame->present[id];
        if (present != trim->present[id] || (present && id_set_has(&frame->changed_profiles, id))) {
            trim->present[id] = present;
            demo_writer_note(trim->writer,
                             &(DemoNote){NOTE_PROFILE,
                                         .profile = {id, present, .profile = frame->profiles[id]}});
        }
        if (present && memcmp(&trim->counters[id], &frame->counters[id], sizeof(StatsRow)) != 0) {
            trim->counters[id] = frame->counters[id];
            DemoNote note = {NOTE_COUNTERS, .counters = frame->counters[id]};
            note.counters.player = id;
            demo_writer_note(trim->writer, &note);
        }
    }
}

// The writer leaves out what repeats its last note.
static void copy_frame(Trim *trim) {
    const DemoFrame *frame = trim->frame;
    DemoWriter *writer = trim->writer;
    copy_players(trim);
    demo_writer_note(writer, &(DemoNote){NOTE_TUNINGS, .tunings = frame->tunings.common});
    for (int32_t slot = 0; demo_mod(trim->demo, slot) != NULL; slot++) {
        demo_writer_note(writer, &(DemoNote){NOTE_MOD, .mod = frame->mod_states[slot]});
    }
    for (int32_t i = 0; i < frame->mod_data.count; i++) {
        demo_writer_note(writer, &(DemoNote){NOTE_MOD, .mod = frame->mod_data.items[i]});
    }
    for (int32_t i = 0; i < frame->chat.count; i++) {
        demo_writer_note(writer, &(DemoNote){NOTE_CHAT, .chat = frame->chat.items[i]});
    }
    demo_writer_events(writer, frame->events.items, frame->events.count);
    demo_writer_player_tunings(writer, &frame->tunings);
    demo_writer_laps(writer, &trim->laps);
    const IdSet owned = demo_owned_tees(trim->demo);
    demo_writer_frame(writer, &trim->state, &frame->tunings.rules, &owned);
}

static void write_block(void *out, DemoChunk chunk, Bytes contents) {
    demo_write_chunk(out, chunk, contents);
    free(contents.data);
}

static void begin_output(Trim *trim) {
    const Demo *demo = trim->demo;
    DemoHead head = {*demo_label(demo), trim->frame->tunings.common, .map = demo_map(demo)};
    head.label.date += (trim->frame->tick - demo_first_tick(demo)) / TICKS_PER_SECOND;
    for (; demo_mod(demo, head.mod_count) != NULL; head.mod_count++) {
        head.mods[head.mod_count] = *demo_mod(demo, head.mod_count);
    }
    demo_write_head(&trim->out, &head);
    trim->writer = demo_writer_create_for_sink((BlockSink){write_block, &trim->out}, head.map,
                                               &head.tunings, DEMO_MOST_NOTE_BYTES_PER_TICK);
}

static bool copy_range(Trim *trim, Error *error) {
    go_to_first(trim);
    if (trim->frame->tick > trim->last) {
        return FAIL(error, "nothing was recorded in that part of the demo");
    }
    begin_output(trim);
    while (!trim->progress->cancel && trim->out.count <= DEMO_MAX_FILE_BYTES) {
        copy_frame(trim);
        if (!demo_next(trim->demo) || trim->frame->tick > trim->last) {
            break;
        }
        read_frame(trim);
        trim->progress->percent =
            (int)(100 * (trim->frame->tick - trim->first) / MAX(trim->last - trim->first, 1));
    }
    demo_writer_destroy(trim->writer);
    if (trim->out.count > DEMO_MAX_FILE_BYTES) {
        return FAIL(error, "that part is over the limit of %d MB", DEMO_MAX_FILE_BYTES >> 20);
    }
    return !trim->progress->cancel || FAIL(error, "it was cancelled");
}

bool demo_trim(Demo *demo, Seconds from, Seconds to, TrimProgress *progress, Bytes *trimmed,
               Error *error) {
    TrimProgress unwatched = {0};
    Trim *trim = NEW(Trim);
    trim->demo = demo;
    trim->frame = demo_frame(demo);
    trim->progress = progress != NULL ? progress : &unwatched;
    trim->first = tick_at(demo, from);
    trim->last = tick_at(demo, to);
    const bool done = copy_range(trim, error);
    if (done) {
        *trimmed = (Bytes){trim->out.items, (size_t)trim->out.count};
    } else {
        free(trim->out.items);
    }
    free(trim);
    return done;
}
