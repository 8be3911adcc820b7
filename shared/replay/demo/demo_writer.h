// Turns a match, tick by tick, into one demo.
#pragma once

#include "shared/mod/mod.h"
#include "shared/replay/demo/demo_io.h"
#include "shared/replay/demo/demo_layout.h"
#include "shared/replay/demo/demo_note.h"

typedef struct DemoWriter DemoWriter;

// Takes over the layout. `demo_io` and the map must outlive the writer.
DemoWriter *demo_writer_create(DemoIo *demo_io, DemoDestination destination, const DemoLabel *label,
                               const Map *map, DemoLayout layout);

// Before the first frame, for each slot in order.
void demo_writer_add_mod(DemoWriter *writer, const ActiveMod *active);

// Ends the file. Takes NULL.
void demo_writer_destroy(DemoWriter *writer);

// Records a server's message if it is a profile, counters, tunings, a mod's data, or chat that is
// to all or from the server. It goes with the next frame, as events do.
void demo_writer_message(DemoWriter *writer, const Message *message);
void demo_writer_events(DemoWriter *writer, const Event *events, int32_t count);

// Records those that have changed since the last call, which must have had the same table.
void demo_writer_player_tunings(DemoWriter *writer, const PlayerTunings *table);

// Ticks must rise. `owned` has the players whose TO_OWNER fields are valid in `state`.
void demo_writer_frame(DemoWriter *writer, const State *state, const Rules *rules,
                       const IdSet *owned);

// Whether the demo is so long, by that state's tick, that a new one should begin.
bool demo_writer_is_full(const DemoWriter *writer, const State *state);
