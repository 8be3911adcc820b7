// Records what a client is told as demos, one for each match.
#pragma once

#include "replay/demo_writer.h"
#include "session/model.h"

// A zeroed one with a disk is ready.
typedef struct {
    DemoDisk *disk;     // may be NULL
    DemoWriter *writer; // NULL until a whole snapshot has come
    State *state;
    int32_t matches; // that the first seat's stage had played
} Filming;

// Call each with all that arrives while the model is recording.
void filming_hear(Filming *filming, const Message *message);
void filming_take(Filming *filming, const Snapshot *snapshot, const Connection *connection,
                  const Tunings *tunings, const Model *model);

// Ends the file. The next snapshot that is taken begins another.
void filming_cut(Filming *filming);
