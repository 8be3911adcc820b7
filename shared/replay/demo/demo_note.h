// Notes: the JSON entries of a demo, for profiles, players' counters, chat, tunings, mods and laps.
#pragma once

#include "shared/base/json.h"
#include "shared/net/protocol/message.h"
#include "shared/replay/demo/demo_laps.h"

enum { DEMO_MAX_NOTE_BYTES = 1 << 14 };

typedef enum {
    NOTE_PROFILE,
    NOTE_COUNTERS,
    NOTE_TUNINGS,
    NOTE_CHAT,
    NOTE_PLAYER_TUNINGS,
    NOTE_MOD,
    NOTE_LAP,
} NoteKind;

typedef struct {
    NoteKind kind;
    union {
        ProfileMessage profile; // without key or role
        StatsRow counters;
        Tunings tunings;
        ChatMessage chat; // to all, or from the server
        struct {
            PlayerId player;
            Tunings values; // TUNING_UNSET for the common one
        } player_tunings;
        ModData mod; // from the server, and no part of a page
        DemoLap lap;
    };
} DemoNote;

// Of tunings, a note has those that differ from `base`. Release the text with free().
char *demo_note_text(const DemoNote *note, const Tunings *base);

// False if it is no note that this release knows. Otherwise all of it is in range.
bool demo_note_parse(const uint8_t *text, size_t size, const Tunings *base, DemoNote *note);

// As the member "tunings" of `object`. With no base, all of them.
void demo_tunings_to_json(cJSON *object, const Tunings *tunings, const Tunings *base);

// Changes those that are named there, as far as their limits allow.
void demo_tunings_from_json(const cJSON *object, Tunings *tunings);
