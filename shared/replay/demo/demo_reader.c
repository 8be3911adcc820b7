#include "shared/replay/demo/demo_reader.h"

#include "shared/base/path.h"
#include "shared/map/map_pack.h"
#include "shared/replay/demo/demo_mod.h"
#include "shared/replay/demo/demo_note.h"
#include "shared/replay/demo/demo_rows.h"

#include <stdio.h>
#include <string.h>

enum { MAX_CHAT_LINES = 64, MAX_MOD_DATA = 256, NOTE_COST = 32 };

// A frame as it is stored. It becomes the current one only once all of it has been read.
typedef struct {
    Tick tick;
    ByteReader notes;
    LIST(Event) events;
    DemoRows rows[DEMO_MAX_KINDS];
} RawFrame;

struct Demo {
    char path[PATH_SIZE];
    bool is_second_reader; // it borrows the file, the layout, the map and the mods
    File *file;
    DemoSource source;
    DemoIndex index;
    DemoLayout layout;
    Map *map;
    ActiveMod mods[MAX_MODS];
    Tick last_tick;

    int32_t block; // that `contents` are of
    Bytes contents;
    ByteReader reader;
    int32_t value_budget; // for the rest of the block
    RawFrame raw_frames[2];
    int32_t present; // among those
    DemoFrame frame;

    RecordSchemas schemas;
    SnapshotFrame records;
    uint8_t entity[UINT16_MAX]; // room for any field's offset
};

static void read_events(Demo *demo, RawFrame *raw) {
    ByteReader *reader = &demo->reader;
    const DemoKinds *kinds = &demo->layout.events;
    const uint32_t step = raw->tick * STEPS_PER_TICK;
    raw->events.count = 0;
    for (int32_t number = byte_reader_count(reader, kinds->count);
         number > 0 && byte_reader_require(reader, demo->value_budget > 0);
         number = byte_reader_count(reader, kinds->count)) {
        const DemoKind *kind = &kinds->items[number - 1];
        Event event = {.kind = (EventKind)kind->native, .tee = NOBODY, .other = NOBODY};
        event.step = step - (uint32_t)byte_reader_varint(reader, step);
        int32_t values[DEMO_MAX_FIELDS];
        for (int32_t i = 0; i < kind->fields.count; i++) {
            values[i] = byte_reader_signed(reader);
        }
        demo->value_budget -= demo_rows_width(kind);
        demo_row_set(kind, values, &event);
        if (kind->native != DEMO_UNKNOWN_KIND && event_is_valid(&event, demo->map) &&
            raw->events.count < MAX_EVENTS) {
            *LIST_ADD(raw->events) = event;
        }
    }
}

static bool read_raw_frame(Demo *demo, bool key_frame, RawFrame *raw) {
    static const DemoRows NONE = {0};
    ByteReader *reader = &demo->reader;
    const DemoChunk *chunk = &demo->index.blocks.items[demo->block];
    const RawFrame *before = &demo->raw_frames[demo->present];
    const Tick from = key_frame ? chunk->first : before->tick;
    const Tick passed = (Tick)byte_reader_varint(reader, chunk->last - from);
    byte_reader_require(reader, (passed == 0) == key_frame);
    raw->tick = from + passed;
    raw->notes = *reader;
    for (ByteReader note = byte_reader_slice(reader); byte_reader_has_more(&note);
         note = byte_reader_slice(reader)) {
        demo->value_budget -= byte_reader_require(reader, demo->value_budget > 0) ? NOTE_COST : 0;
    }
    read_events(demo, raw);
    for (int32_t i = 0; i < demo->layout.records.count; i++) {
        demo_rows_read(reader, &demo->layout.records.items[i], key_frame ? &NONE : &before->rows[i],
                       passed * STEPS_PER_TICK, &raw->rows[i], demo->value_budget);
        demo->value_budget -= raw->rows[i].count;
    }
    return !reader->failed;
}

static void apply_player_tunings(PlayerTunings *table, PlayerId player, const Tunings *tunings) {
    for (TuningId id = 0; id < TUNING_COUNT; id++) {
        if (tunings->values[id] != player_tunings_get(table, player, id)) {
            player_tunings_set(table, (PlayerTuning){player, id, tunings->values[id]});
        }
    }
}

static void apply_mod_data(DemoFrame *frame, const ModData *data) {
    if (data->kind == MOD_DATA_SHARED || data->kind == MOD_DATA_OFF) {
        frame->mod_states[data->slot] = *data;
    } else if (frame->mod_data.count < MAX_MOD_DATA) {
        *LIST_ADD(frame->mod_data) = *data;
    }
}

// What a block's first frame repeats.
static void reset_latest_notes(DemoFrame *frame, const Tunings *tunings) {
    memset(frame->present, 0, sizeof frame->present);
    memset(frame->counters, 0, sizeof frame->counters);
    memset(frame->has_lap, 0, sizeof frame->has_lap);
    for (PlayerId id = 0; id < MAX_PLAYERS; id++) {
        player_tunings_clear(&frame->tunings, id);
    }
    player_tunings_set_common(&frame->tunings, tunings);
    for (int32_t slot = 0; slot < MAX_MODS; slot++) {
        frame->mod_states[slot] = (ModData){slot, .kind = MOD_DATA_SHARED};
    }
}

static void apply_note(DemoFrame *frame, const DemoNote *note) {
    if (note->kind == NOTE_PROFILE) {
        const PlayerId id = note->profile.player;
        frame->present[id] = note->profile.present;
        // A name is kept after its player leaves, for the events that still concern them.
        if (note->profile.present) {
            frame->profiles[id] = note->profile.profile;
            id_set_add(&frame->changed_profiles, id);
        }
    } else if (note->kind == NOTE_COUNTERS) {
        frame->counters[note->counters.player] = note->counters;
    } else if (note->kind == NOTE_TUNINGS) {
        player_tunings_set_common(&frame->tunings, &note->tunings);
    } else if (note->kind == NOTE_PLAYER_TUNINGS) {
        apply_player_tunings(&frame->tunings, note->player_tunings.player,
                             &note->player_tunings.values);
    } else if (note->kind == NOTE_MOD) {
        apply_mod_data(frame, &note->mod);
    } else if (note->kind == NOTE_LAP) {
        frame->has_lap[note->lap.player] = true;
        frame->laps[note->lap.player] = note->lap;
    } else if (frame->chat.count < MAX_CHAT_LINES) {
        *LIST_ADD(frame->chat) = note->chat;
    }
}

static void apply_raw_frame(Demo *demo, bool key_frame) {
    demo->present = 1 - demo->present;
    const RawFrame *raw = &demo->raw_frames[demo->present];
    DemoFrame *frame = &demo->frame;
    frame->tick = raw->tick;
    if (key_frame) {
        reset_latest_notes(frame, &demo->layout.tunings);
    }
    ByteReader notes = raw->notes;
    for (ByteReader text = byte_reader_slice(&notes); byte_reader_has_more(&text);
         text = byte_reader_slice(&notes)) {
        DemoNote note;
        if (demo_note_parse(text.at, (size_t)(text.end - text.at), &demo->layout.tunings, &note)) {
            apply_note(frame, &note);
        }
    }
    for (int32_t i = 0; i < raw->events.count; i++) {
        *LIST_ADD(frame->events) = raw->events.items[i];
    }
}

// The demo is over at `last`, which is in the last of `blocks`.
static bool truncate_at(Demo *demo, int32_t blocks, Tick last) {
    demo->index.blocks.count = blocks;
    demo->index.truncated = true;
    demo->last_tick = last;
    demo->reader.failed = true;
    return false;
}

static bool enter_block(Demo *demo, int32_t block) {
    const DemoChunk *chunks = demo->index.blocks.items;
    Error error;
    Bytes contents;
    if (demo_read_chunk(demo->source, &chunks[block], DEMO_MAX_BLOCK_BYTES, &contents, &error)) {
        free(demo->contents.data);
        demo->contents = contents;
        demo->block = block;
        demo->reader = (ByteReader){.at = contents.data, .end = contents.data + contents.size};
        demo->value_budget = DEMO_MAX_BLOCK_VALUES;
        if (read_raw_frame(demo, true, &demo->raw_frames[1 - demo->present])) {
            apply_raw_frame(demo, true);
            return true;
        }
    }
    return truncate_at(demo, MAX(block, 1), block > 0 ? chunks[block - 1].last : chunks[0].first);
}

static void clear_events_and_chat(DemoFrame *frame) {
    frame->events.count = frame->chat.count = frame->mod_data.count = 0;
}

bool demo_next(Demo *demo) {
    clear_events_and_chat(&demo->frame);
    demo->frame.changed_profiles = (IdSet){0};
    if (demo->frame.tick >= demo->last_tick) {
        return false;
    }
    if (demo->frame.tick >= demo->index.blocks.items[demo->block].last) {
        return enter_block(demo, demo->block + 1);
    }
    if (!read_raw_frame(demo, false, &demo->raw_frames[1 - demo->present])) {
        return truncate_at(demo, MIN(demo->block + 1, demo->index.blocks.count), demo->frame.tick);
    }
    apply_raw_frame(demo, false);
    return true;
}

static int32_t block_of(const Demo *demo, Tick tick) {
    int32_t block = demo->index.blocks.count - 1;
    while (block > 0 && demo->index.blocks.items[block].first > tick) {
        block--;
    }
    return block;
}

// Whether the block has another frame by that tick.
static bool has_frame_by(const Demo *demo, Tick tick) {
    ByteReader reader = demo->reader;
    return byte_reader_has_more(&reader) &&
           demo->frame.tick + byte_reader_varint(&reader, UINT32_MAX) <= tick;
}

void demo_seek(Demo *demo, Tick tick) {
    // If a block is damaged, the search for the last good one goes back in doubling strides.
    int64_t stride = 1;
    for (int32_t block = block_of(demo, tick); !enter_block(demo, block) && block > 0;
         stride *= 2) {
        block = (int32_t)MAX(block - stride, 0);
    }
    while (has_frame_by(demo, tick) && demo_next(demo)) {
    }
    clear_events_and_chat(&demo->frame);
}

static void list_records(Demo *demo, const DemoKind *kind, const DemoRows *rows) {
    const RecordSchema *schema = &demo->schemas.of[kind->native];
    const Tick tick = demo->frame.tick;
    for (int32_t i = 0; i < schema->count; i++) {
        const Field *field = schema->columns[i].field;
        field_set(field, demo->entity, demo_field_default(field));
    }
    for (int32_t start = 0; start < rows->count; start += demo_rows_width(kind)) {
        const RecordKey key = record_key((RecordType)kind->native, rows->items[start]);
        demo_row_set(kind, &rows->items[start + 1], demo->entity);
        entity_record_pack(schema, demo->entity, tick * STEPS_PER_TICK,
                           snapshot_frame_add(&demo->records, &demo->schemas, key, tick));
    }
}

// Goes through a SnapshotFrame, so that demos and snapshots share one validation.
bool demo_state(Demo *demo, State *state) {
    const DemoKinds *kinds = &demo->layout.records;
    snapshot_frame_clear(&demo->records, demo->frame.tick);
    for (int32_t type = 0; type < RECORD_TYPE_COUNT; type++) {
        for (int32_t i = 0; i < kinds->count; i++) {
            if (kinds->items[i].native == type) {
                list_records(demo, &kinds->items[i], &demo->raw_frames[demo->present].rows[i]);
            }
        }
    }
    PlayerId seats[MAX_SEATS];
    return snapshot_frame_to_state(&demo->records, &demo->schemas, demo->map, state, seats);
}

IdSet demo_owned_tees(const Demo *demo) {
    IdSet owned = {0};
    for (int32_t i = 0; i < demo->records.entries.count; i++) {
        const RecordKey key = demo->records.entries.items[i].key;
        if (record_key_type(key) == RECORD_OWN_TEE) {
            id_set_add(&owned, record_key_id(key) % MAX_PLAYERS);
        }
    }
    return owned;
}

static bool read_layout(Demo *demo, Error *error) {
    Bytes text = {0};
    const bool done =
        demo_read_chunk(demo->source, &demo->index.layout, DEMO_MAX_LAYOUT_BYTES, &text, error) &&
        demo_layout_parse((const char *)text.data, text.size, &demo->layout, error);
    free(text.data);
    return done || FAIL_IN(error, "its description");
}

static bool read_map(Demo *demo, Error *error) {
    Bytes packed;
    if (demo_read_chunk(demo->source, &demo->index.map, PACK_MAX_BYTES, &packed, error)) {
        demo->map = map_unpack(packed.data, packed.size, error);
        free(packed.data);
    }
    return demo->map != NULL || FAIL_IN(error, "its map");
}

static bool read_mods(Demo *demo, Error *error) {
    for (int32_t slot = 0; slot < demo->index.mod_count; slot++) {
        Bytes contents = {0};
        const bool done = demo_read_chunk(demo->source, &demo->index.mods[slot], DEMO_MAX_MOD_BYTES,
                                          &contents, error) &&
                          demo_mod_unpack(contents, &demo->mods[slot], error);
        free(contents.data);
        if (!done) {
            return FAIL_IN(error, "one of its mods");
        }
    }
    return true;
}

static bool read_first_frame(Demo *demo, Error *error) {
    demo->last_tick = demo_first_tick(demo) + (Tick)demo->index.label.ticks;
    if (!enter_block(demo, 0)) {
        return FAIL(error, "its first frame is damaged");
    }
    State *state = NEW(State);
    const bool fits = demo_state(demo, state);
    free(state);
    return fits || FAIL(error, "its first frame is no match of \"%s\" that this release can show",
                        demo->index.label.mode);
}

static Demo *open_source(File *file, DemoSource source, Error *error) {
    Demo *demo = NEW(Demo);
    demo->file = file;
    demo->source = source;
    record_schemas_init(&demo->schemas);
    if (demo_read_index(source, &demo->index, error) && read_layout(demo, error) &&
        read_map(demo, error) && read_mods(demo, error) && read_first_frame(demo, error)) {
        return demo;
    }
    demo_close(demo);
    return NULL;
}

Demo *demo_open(const char *path, Error *error) {
    File *file = file_open(path, error);
    if (file == NULL) {
        return NULL;
    }
    Demo *demo = open_source(file, (DemoSource){file, .size = file_size(file)}, error);
    if (demo == NULL) {
        error_add_context(error, "%s", path);
    } else {
        snprintf(demo->path, sizeof demo->path, "%s", path);
    }
    return demo;
}

Demo *demo_open_bytes(const uint8_t *data, size_t size, Error *error) {
    return open_source(NULL, (DemoSource){.data = data, .size = size}, error);
}

Demo *demo_open_again(const Demo *original) {
    Demo *demo = NEW(Demo);
    demo->is_second_reader = true;
    memcpy(demo->path, original->path, sizeof demo->path);
    demo->source = original->source;
    demo->index = original->index;
    const int32_t blocks = demo->index.blocks.capacity = demo->index.blocks.count;
    demo->index.blocks.items = memcpy(NEW_ARRAY(DemoChunk, blocks), original->index.blocks.items,
                                      (size_t)blocks * sizeof(DemoChunk));
    demo->layout = original->layout;
    demo->map = original->map;
    memcpy(demo->mods, original->mods, sizeof demo->mods);
    demo->last_tick = original->last_tick;
    record_schemas_init(&demo->schemas);
    reset_latest_notes(&demo->frame, &demo->layout.tunings);
    enter_block(demo, 0);
    return demo;
}

static void release_source(Demo *demo) {
    for (int32_t slot = 0; slot < MAX_MODS; slot++) {
        mod_release(demo->mods[slot].mod);
    }
    demo_layout_release(&demo->layout);
    map_destroy(demo->map);
    file_close(demo->file);
}

void demo_close(Demo *demo) {
    if (demo == NULL) {
        return;
    }
    for (RawFrame *raw = demo->raw_frames; raw < demo->raw_frames + 2; raw++) {
        for (int32_t i = 0; i < DEMO_MAX_KINDS; i++) {
            free(raw->rows[i].items);
        }
        free(raw->events.items);
    }
    free(demo->frame.events.items);
    free(demo->frame.chat.items);
    free(demo->frame.mod_data.items);
    free(demo->contents.data);
    free(demo->index.blocks.items);
    snapshot_frame_release(&demo->records);
    if (!demo->is_second_reader) {
        release_source(demo);
    }
    free(demo);
}

const char *demo_path(const Demo *demo) {
    return demo->path;
}

const DemoLabel *demo_label(const Demo *demo) {
    return &demo->index.label;
}

const Map *demo_map(const Demo *demo) {
    return demo->map;
}

const ActiveMod *demo_mod(const Demo *demo, int32_t slot) {
    return slot < demo->index.mod_count ? &demo->mods[slot] : NULL;
}

Tick demo_first_tick(const Demo *demo) {
    return demo->index.blocks.items[0].first;
}

Tick demo_last_tick(const Demo *demo) {
    return demo->last_tick;
}

bool demo_is_truncated(const Demo *demo) {
    return demo->index.truncated;
}

const DemoFrame *demo_frame(const Demo *demo) {
    return &demo->frame;
}
