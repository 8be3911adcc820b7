// Watches a world, and makes a Run of every attempt in it. Practice ends an attempt, and starts
// none.
#pragma once

#include "shared/replay/run/run.h"

// An unfinished attempt with more keeps only its runner's, and so may not replay: see run_trim.
enum { MAX_UNFINISHED_INPUT_CHANGES = 1 << 16 };

// The run is complete only at its end. `on_start` may fill in its date and names.
typedef struct {
    void (*on_start)(void *context, Run *run);
    void (*on_split)(void *context, const Run *run, const Split *split);
    // Takes the run over. `too_long` says that the lap goes on, but past what can be recorded.
    void (*on_end)(void *context, Run *run, bool too_long);
    void *context;
} RunRecorderCallbacks;

typedef struct RunRecorder RunRecorder;

// The world must outlive it, and keep its map and tunings.
RunRecorder *run_recorder_create(World *world, const Tunings *tunings,
                                 RunRecorderCallbacks callbacks);

// Ends the attempts that are under way. Takes NULL.
void run_recorder_destroy(RunRecorder *recorder);

// In place of world_apply.
CommandResult run_recorder_apply(RunRecorder *recorder, Command command, Events *events);

// After each world_step, with its events and the history that it was given.
void run_recorder_step(RunRecorder *recorder, const PositionHistory *history, const Event *events,
                       int32_t event_count);
