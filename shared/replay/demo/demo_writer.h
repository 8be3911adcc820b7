// Turns a match, tick by tick, into one demo.
#pragma once

#include "shared/mod/mod.h"
#include "shared/replay/demo/demo_io.h"
#include "shared/replay/demo/demo_layout.h"
#include "shared/replay/demo/demo_note.h"

typedef struct DemoWriter DemoWriter;

enum { DEMO_MOST_NOTE_BYTES_PER_TICK = 1 << 20 };

// Is given each finished block, and takes over its contents.
typedef struct {
    void (*add)(void *context, DemoChunk chunk, Bytes contents);
    void *context;
} BlockSink;

// Takes over the layout. `demo_io` and the map must outlive the writer.
DemoWriter *demo_writer_create(DemoIo *demo_io, DemoDestination destination, const DemoLabel *label,
                               const Map *map, DemoLayout layout);

// One that makes only blocks, which can follow a DemoHead with the same map and tunings. While
// notes come faster than `note_bytes_per_tick`, chat and mods' messages are dropped and the rest
// delayed.
DemoWriter *demo_writer_create_for_sink(BlockSink sink, const Map *map, const Tunings *tunings,
                                        int32_t note_bytes_per_tick);

// Before the first frame, for each slot in order. Not for a writer with a sink.
void demo_writer_add_mod(DemoWriter *writer, const ActiveMod *active);

// Ends the file. Takes NULL.
void demo_writer_destroy(DemoWriter *writer);

// Records a server's message if it is a profile, counters, tunings, a mod's data, or chat that is
// to all or from the server. It goes with the next frame, as events do.
void demo_writer_message(DemoWriter *writer, const Message *message);
void demo_writer_note(DemoWriter *writer, const DemoNote *note);
void demo_writer_events(DemoWriter *writer, const Event *events, int32_t count);

// Both record those that have changed since the last call, which must have had the same table.
void demo_writer_laps(DemoWriter *writer, const DemoLaps *laps);
void demo_writer_player_tunings(DemoWriter *writer, const PlayerTunings *table);

// Ticks must rise. `owned` has the players whose TO_OWNER fields are valid in `state`.
void demo_writer_frame(DemoWriter *writer, const State *state, const Rules *rules,
                       const IdSet *owned);

// Hands over the frames so far. The next frame begins a block.
void demo_writer_end_block(DemoWriter *writer);

// Whether the demo is so long, by that state's tick, that a new one should begin.
bool demo_writer_is_full(const DemoWriter *writer, const State *state);
