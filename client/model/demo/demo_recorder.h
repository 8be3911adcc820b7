// Records what a client receives as demos, one for each match.
#pragma once

#include "client/model/world/model.h"
#include "shared/net/snapshot/snapshot_reader.h"
#include "shared/replay/demo/demo_writer.h"

// It is ready when zeroed, with `demo_io` set.
typedef struct {
    DemoIo *demo_io;    // may be NULL
    DemoWriter *writer; // NULL until a whole snapshot has come
    State *state;
    int32_t matches; // that the first seat's stage had played
} DemoRecorder;

// Call these with every message and snapshot while the model is recording. `inputs` are the local
// players' in the snapshot's step.
void demo_recorder_message(DemoRecorder *recorder, const Message *message);
void demo_recorder_snapshot(DemoRecorder *recorder, const Snapshot *snapshot,
                            const RecordSchemas *schemas, const Input inputs[MAX_SEATS],
                            const Tunings *tunings, const Model *model);

// Ends the file. The next snapshot begins another.
void demo_recorder_end_file(DemoRecorder *recorder);
