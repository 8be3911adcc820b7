// Records each match as a demo, if the host wants that.
#pragma once

#include "server/game/roster.h"
#include "shared/replay/demo/demo_writer.h"

typedef struct {
    DemoIo *io;         // borrowed; NULL if the server has no data folder
    DemoWriter *writer; // NULL unless the match is being recorded
    DemoLaps *laps;     // likewise
    uint64_t match;     // as game_match_number
} DemoRecording;

// Adds the tick's frame, starting or stopping a demo as needed.
void demo_recording_tick(DemoRecording *demo, const Game *game, const Roster *roster,
                         const ServerConfig *config);

// Pass every message that is sent to everyone.
void demo_recording_add_message(DemoRecording *demo, const Message *message);
void demo_recording_stop(DemoRecording *demo);
