// Records what a client receives: always for clips, and on request as demos, one for each match.
#pragma once

#include "client/model/demo/clip_recorder.h"
#include "client/model/world/model.h"
#include "shared/net/snapshot/snapshot_reader.h"

// A zeroed one records nothing.
typedef struct {
    DemoIo *demo_io;
    ClipRecorder *clips;
    DemoWriter *writer; // of the file; NULL until a whole snapshot has come
    State *state;
    DemoLaps *laps;
    DemoLap timed_laps[MAX_SEATS]; // by seat, as its lap timer has them
    bool is_timed[MAX_SEATS];
    int32_t matches; // that the first seat's stage had played
} DemoRecorder;

// `demo_io` must outlive the recorder. With NULL, it records nothing.
void demo_recorder_init(DemoRecorder *recorder, DemoIo *demo_io, bool threaded);
void demo_recorder_release(DemoRecorder *recorder);

// Call these with every message and snapshot. `inputs` are the local players' in the snapshot's
// step.
void demo_recorder_message(DemoRecorder *recorder, const Message *message);
void demo_recorder_snapshot(DemoRecorder *recorder, const Snapshot *snapshot,
                            const RecordSchemas *schemas, const Input inputs[MAX_SEATS],
                            const Tunings *tunings, const Model *model);

// Ends the file. If the model is recording, the next snapshot begins another.
void demo_recorder_end_file(DemoRecorder *recorder);

void demo_recorder_leave_map(DemoRecorder *recorder);

// In place of map_destroy, for a map that has been left, since a clip may still need it.
void demo_recorder_dispose_of_map(DemoRecorder *recorder, Map *map);
