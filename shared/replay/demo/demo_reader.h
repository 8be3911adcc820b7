// Reads a demo frame by frame, from any moment. The file is untrusted.
#pragma once

#include "shared/mod/mod.h"
#include "shared/replay/demo/demo_file.h"
#include "shared/replay/demo/demo_laps.h"
#include "shared/sim/event.h"

typedef struct Demo Demo;

// All but the world, as of one frame.
typedef struct {
    Tick tick;
    bool present[MAX_PLAYERS];
    Profile profiles[MAX_PLAYERS];
    StatsRow counters[MAX_PLAYERS];
    PlayerTunings tunings;
    ModData mod_states[MAX_MODS]; // each MOD_DATA_SHARED or MOD_DATA_OFF
    bool has_lap[MAX_PLAYERS];    // the first release noted none
    DemoLap laps[MAX_PLAYERS];
    // Since the frame before:
    IdSet changed_profiles; // whose profile has changed
    LIST(Event) events;
    LIST(ChatMessage) chat;
    LIST(ModData) mod_data; // messages, chat and banners
} DemoFrame;

// Both leave it at its first frame. The error names the file; the bytes must outlive the demo.
Demo *demo_open(const char *path, Error *error);
Demo *demo_open_bytes(const uint8_t *data, size_t size, Error *error);

// A second reader of the same demo, at its first frame, which another thread may use. Close it
// before the original.
Demo *demo_open_again(const Demo *original);

void demo_close(Demo *demo); // takes NULL

const char *demo_path(const Demo *demo); // empty for one in memory
const DemoLabel *demo_label(const Demo *demo);
const Map *demo_map(const Demo *demo);

// The mod in that slot; NULL past the last.
const ActiveMod *demo_mod(const Demo *demo, int32_t slot);

// The last tick becomes earlier if damage is found while reading.
Tick demo_first_tick(const Demo *demo);
Tick demo_last_tick(const Demo *demo);

// Whether it is known to be cut off or damaged.
bool demo_is_truncated(const Demo *demo);

// It changes with demo_next and demo_seek.
const DemoFrame *demo_frame(const Demo *demo);

// The frame's world. `state` must be zeroed or from an earlier call. False, and an empty state, if
// the frame is invalid.
bool demo_state(Demo *demo, State *state);

// The players whose TO_OWNER fields the frame has. Call it after demo_state.
IdSet demo_owned_tees(const Demo *demo);

// At the end it stays, with no events or chat, and returns false.
bool demo_next(Demo *demo);

// To the last frame at or before `tick`, or else the first. Events and chat on the way are dropped.
void demo_seek(Demo *demo, Tick tick);
