#include "shared/replay/demo/demo_writer.h"

#include "shared/base/text.h"
#include "shared/net/snapshot/snapshot_history.h"
#include "shared/replay/demo/demo_mod.h"
#include "shared/replay/demo/demo_rows.h"

#include <string.h>

enum {
    FIRST_BLOCK_TICKS = TICKS_PER_SECOND, // so that the file can be played soon
    BLOCK_TICKS = 5 * TICKS_PER_SECOND,
    FULL_TICKS = 6 * 3600 * TICKS_PER_SECOND,
    FULL_BYTES = 256 << 20, // before compression
};

_Static_assert(DEMO_MOST_NOTE_BYTES_PER_TICK <= DEMO_MAX_BLOCK_BYTES / 8, "a block must hold them");

// Where the latest note on each subject is kept.
enum {
    PROFILE_SLOTS = 0,
    COUNTER_SLOTS = PROFILE_SLOTS + MAX_PLAYERS,
    TUNINGS_SLOT = COUNTER_SLOTS + MAX_PLAYERS,
    PLAYER_TUNING_SLOTS = TUNINGS_SLOT + 1,
    MOD_SLOTS = PLAYER_TUNING_SLOTS + MAX_PLAYERS, // its shared state, or that it is off
    LAP_SLOTS = MOD_SLOTS + MAX_MODS,
    SLOT_COUNT = LAP_SLOTS + MAX_PLAYERS,
    NO_SLOT = -1,
};

// The last note on one subject, which every key frame repeats.
typedef struct {
    DemoNote *newer; // not yet turned into text, so that many in one tick cost little; may be NULL
    char *text;
} LatestNote;

struct DemoWriter {
    BlockSink sink;
    DemoIo *demo_io; // NULL unless it is the sink
    const Map *map;
    DemoLayout layout;
    SnapshotHistory *snapshot_history;
    Tick first_tick;
    int64_t bytes;

    LatestNote slots[SLOT_COUNT];
    int32_t newer_notes; // how many slots have one
    uint32_t tuning_revisions[MAX_PLAYERS], lap_revisions[MAX_PLAYERS];
    int32_t note_bytes_per_tick, note_bytes_left;
    ByteWriter queued_notes; // chat and mods' messages
    LIST(Event) events;

    ByteWriter block;
    DemoChunk chunk;
    int32_t values; // in the block
    DemoRows before[DEMO_MAX_KINDS], rows;
    uint8_t entity[UINT16_MAX]; // room for any field's offset
};

static DemoWriter *create(BlockSink sink, const Map *map, DemoLayout layout,
                          int32_t note_bytes_per_tick) {
    DemoWriter *writer = NEW(DemoWriter);
    writer->sink = sink;
    writer->map = map;
    writer->layout = layout;
    writer->snapshot_history = snapshot_history_create();
    writer->note_bytes_per_tick = note_bytes_per_tick;
    writer->note_bytes_left = DEMO_MOST_NOTE_BYTES_PER_TICK;
    return writer;
}

DemoWriter *demo_writer_create_for_sink(BlockSink sink, const Map *map, const Tunings *tunings,
                                        int32_t note_bytes_per_tick) {
    return create(sink, map, demo_layout_native(tunings), note_bytes_per_tick);
}

static void add_to_file(void *demo_io, DemoChunk chunk, Bytes contents) {
    demo_io_add(demo_io, chunk, contents);
}

DemoWriter *demo_writer_create(DemoIo *demo_io, DemoDestination destination, const DemoLabel *label,
                               const Map *map, DemoLayout layout) {
    DemoWriter *writer =
        create((BlockSink){add_to_file, demo_io}, map, layout, DEMO_MOST_NOTE_BYTES_PER_TICK);
    writer->demo_io = demo_io;
    char *text = demo_layout_text(&layout);
    demo_io_begin(demo_io, destination, label);
    demo_io_add(demo_io, (DemoChunk){.kind = CHUNK_LAYOUT}, (Bytes){(uint8_t *)text, strlen(text)});
    demo_io_add_map(demo_io, map);
    return writer;
}

void demo_writer_end_block(DemoWriter *writer) {
    if (writer->block.count > 0) {
        writer->bytes += writer->block.count;
        writer->sink.add(writer->sink.context, writer->chunk,
                         (Bytes){writer->block.items, (size_t)writer->block.count});
        writer->block = (ByteWriter){0};
    }
}

void demo_writer_destroy(DemoWriter *writer) {
    if (writer == NULL) {
        return;
    }
    demo_writer_end_block(writer);
    if (writer->demo_io != NULL) {
        demo_io_end(writer->demo_io);
    }
    for (int32_t i = 0; i < SLOT_COUNT; i++) {
        free(writer->slots[i].text);
        free(writer->slots[i].newer);
    }
    for (int32_t i = 0; i < DEMO_MAX_KINDS; i++) {
        free(writer->before[i].items);
    }
    free(writer->rows.items);
    free(writer->queued_notes.items);
    free(writer->events.items);
    snapshot_history_destroy(writer->snapshot_history);
    demo_layout_release(&writer->layout);
    free(writer);
}

// NO_SLOT for a note that is written once.
static int32_t slot_of(const DemoNote *note) {
    switch (note->kind) {
    case NOTE_PROFILE:
        return PROFILE_SLOTS + note->profile.player;
    case NOTE_COUNTERS:
        return COUNTER_SLOTS + note->counters.player;
    case NOTE_TUNINGS:
        return TUNINGS_SLOT;
    case NOTE_PLAYER_TUNINGS:
        return PLAYER_TUNING_SLOTS + note->player_tunings.player;
    case NOTE_LAP:
        return LAP_SLOTS + note->lap.player;
    case NOTE_MOD:
        return note->mod.kind == MOD_DATA_SHARED || note->mod.kind == MOD_DATA_OFF
                   ? MOD_SLOTS + note->mod.slot
                   : NO_SLOT;
    case NOTE_CHAT:
        break;
    }
    return NO_SLOT;
}

static char *note_text(DemoWriter *writer, const DemoNote *note) {
    char *text = demo_note_text(note, &writer->layout.tunings);
    writer->note_bytes_left -= (int32_t)strlen(text);
    return text;
}

void demo_writer_note(DemoWriter *writer, const DemoNote *note) {
    const int32_t index = slot_of(note);
    if (index != NO_SLOT) {
        LatestNote *slot = &writer->slots[index];
        if (slot->newer == NULL) {
            slot->newer = NEW(DemoNote);
            writer->newer_notes++;
        }
        *slot->newer = *note;
    } else if (writer->note_bytes_left > 0) {
        char *text = note_text(writer, note);
        byte_writer_text(&writer->queued_notes, text);
        free(text);
    }
}

void demo_writer_add_mod(DemoWriter *writer, const ActiveMod *active) {
    demo_io_add(writer->demo_io, (DemoChunk){.kind = CHUNK_MOD}, demo_mod_pack(active));
}

void demo_writer_player_tunings(DemoWriter *writer, const PlayerTunings *table) {
    for (PlayerId player = 0; player < MAX_PLAYERS; player++) {
        if (writer->tuning_revisions[player] != table->revisions[player]) {
            writer->tuning_revisions[player] = table->revisions[player];
            DemoNote note = {NOTE_PLAYER_TUNINGS, .player_tunings.player = player};
            for (TuningId id = 0; id < TUNING_COUNT; id++) {
                note.player_tunings.values.values[id] = player_tunings_get(table, player, id);
            }
            demo_writer_note(writer, &note);
        }
    }
}

void demo_writer_laps(DemoWriter *writer, const DemoLaps *laps) {
    for (PlayerId player = 0; player < MAX_PLAYERS; player++) {
        if (writer->lap_revisions[player] != laps->revisions[player]) {
            writer->lap_revisions[player] = laps->revisions[player];
            demo_writer_note(writer, &(DemoNote){NOTE_LAP, .lap = laps->of[player]});
        }
    }
}

void demo_writer_message(DemoWriter *writer, const Message *message) {
    if (message->kind == MESSAGE_PROFILE) {
        demo_writer_note(writer, &(DemoNote){NOTE_PROFILE, .profile = message->profile});
    } else if (message->kind == MESSAGE_STATS) {
        for (int32_t i = 0; i < message->stats.count; i++) {
            const StatsRow *row = &message->stats.rows[i];
            demo_writer_note(writer, &(DemoNote){NOTE_COUNTERS, .counters = *row});
        }
    } else if (message->kind == MESSAGE_TUNINGS) {
        demo_writer_note(writer, &(DemoNote){NOTE_TUNINGS, .tunings = message->tunings});
    } else if (message->kind == MESSAGE_CHAT &&
               (message->chat.channel == CHANNEL_ALL || message->chat.channel == CHANNEL_SERVER)) {
        demo_writer_note(writer, &(DemoNote){NOTE_CHAT, .chat = message->chat});
    } else if (message->kind == MESSAGE_MOD_DATA && message->mod_data.kind <= MOD_DATA_OFF) {
        demo_writer_note(writer, &(DemoNote){NOTE_MOD, .mod = message->mod_data});
    }
}

void demo_writer_events(DemoWriter *writer, const Event *events, int32_t count) {
    for (int32_t i = 0; i < count && writer->events.count < MAX_EVENTS; i++) {
        *LIST_ADD(writer->events) = events[i];
    }
}

// Returns whether its text has changed.
static bool take_newer_note(DemoWriter *writer, LatestNote *slot) {
    if (slot->newer == NULL || writer->note_bytes_left <= 0) {
        return false;
    }
    char *text = note_text(writer, slot->newer);
    const bool changed = slot->text == NULL || !text_equal(slot->text, text);
    free(slot->text);
    free(slot->newer);
    *slot = (LatestNote){.text = text};
    writer->newer_notes--;
    return changed;
}

static void write_notes(DemoWriter *writer, bool key_frame) {
    writer->note_bytes_left =
        MIN(writer->note_bytes_left + writer->note_bytes_per_tick, DEMO_MOST_NOTE_BYTES_PER_TICK);
    for (int32_t i = 0; i < SLOT_COUNT && (key_frame || writer->newer_notes > 0); i++) {
        LatestNote *slot = &writer->slots[i];
        if (take_newer_note(writer, slot) || (key_frame && slot->text != NULL)) {
            byte_writer_text(&writer->block, slot->text);
        }
    }
    byte_writer_bytes(&writer->block, writer->queued_notes.items,
                      (size_t)writer->queued_notes.count);
    byte_writer_varint(&writer->block, 0);
    writer->queued_notes.count = 0;
}

static void write_events(DemoWriter *writer, uint32_t step) {
    const DemoKinds *kinds = &writer->layout.events;
    for (int32_t i = 0; i < writer->events.count; i++) {
        const Event *event = &writer->events.items[i];
        for (int32_t number = 0; number < kinds->count; number++) {
            const DemoKind *kind = &kinds->items[number];
            if (kind->native != (int32_t)event->kind) {
                continue;
            }
            int32_t values[DEMO_MAX_FIELDS];
            demo_row_get(kind, event, values);
            byte_writer_varint(&writer->block, (uint64_t)number + 1);
            byte_writer_varint(&writer->block, step - MIN(event->step, step));
            for (int32_t j = 0; j < kind->fields.count; j++) {
                byte_writer_signed(&writer->block, values[j]);
            }
            writer->values += demo_rows_width(kind);
        }
    }
    byte_writer_varint(&writer->block, 0);
    writer->events.count = 0;
}

static void write_records(DemoWriter *writer, int32_t number, uint32_t steps) {
    const DemoKind *kind = &writer->layout.records.items[number];
    const SnapshotFrame *records = snapshot_history_newest(writer->snapshot_history);
    DemoRows rows = writer->rows;
    rows.count = 0;
    for (int32_t i = 0; i < records->entries.count; i++) {
        const FrameEntry *entry = &records->entries.items[i];
        if ((int32_t)record_key_type(entry->key) == kind->native) {
            entity_record_unpack(&writer->snapshot_history->schemas.of[kind->native],
                                 snapshot_frame_values(records, entry),
                                 records->tick * STEPS_PER_TICK, writer->entity);
            demo_row_get(kind, writer->entity,
                         demo_rows_add(&rows, kind, record_key_id(entry->key)));
        }
    }
    demo_rows_write(&writer->block, kind, &writer->before[number], steps, &rows);
    writer->values += rows.count;
    writer->rows = writer->before[number];
    writer->before[number] = rows;
}

static void begin_block(DemoWriter *writer, Tick tick) {
    writer->first_tick = writer->first_tick == 0 ? tick : writer->first_tick;
    writer->chunk = (DemoChunk){.kind = CHUNK_BLOCK, .first = tick, .last = tick};
    writer->values = 0;
    for (int32_t i = 0; i < writer->layout.records.count; i++) {
        writer->before[i].count = 0;
    }
}

void demo_writer_frame(DemoWriter *writer, const State *state, const Rules *rules,
                       const IdSet *owned) {
    int8_t seats[MAX_PLAYERS];
    for (PlayerId id = 0; id < MAX_PLAYERS; id++) {
        seats[id] = id_set_has(owned, id) ? 0 : NO_SEAT;
    }
    snapshot_history_add(writer->snapshot_history, state, writer->map, rules, seats);
    const Tick tick = writer->snapshot_history->tick;
    const bool key_frame = writer->block.count == 0;
    if (key_frame) {
        begin_block(writer, tick);
    }
    const Tick passed = tick - writer->chunk.last;
    writer->chunk.last = tick;
    byte_writer_varint(&writer->block, passed);
    write_notes(writer, key_frame);
    write_events(writer, tick * STEPS_PER_TICK);
    for (int32_t i = 0; i < writer->layout.records.count; i++) {
        write_records(writer, i, passed * STEPS_PER_TICK);
    }
    const Tick span = writer->bytes == 0 ? FIRST_BLOCK_TICKS : BLOCK_TICKS;
    if (tick - writer->chunk.first + 1 >= span || writer->block.count > DEMO_MAX_BLOCK_BYTES / 4 ||
        writer->values > DEMO_MAX_BLOCK_VALUES / 4) {
        demo_writer_end_block(writer);
    }
}

bool demo_writer_is_full(const DemoWriter *writer, const State *state) {
    return writer->bytes >= FULL_BYTES ||
           (writer->first_tick != 0 &&
            state->step / STEPS_PER_TICK - writer->first_tick >= FULL_TICKS);
}
