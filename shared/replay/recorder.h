// Watches a world, and makes a Run of every attempt in it.
#pragma once

#include "replay/run.h"

// An unfinished attempt with more keeps only its runner's, and so may not replay: see run_trim.
enum { MOST_UNFINISHED_STROKES = 1 << 16 };

// The run is whole only at its end. `began` may fill in its date and names.
typedef struct {
    void (*began)(void *context, Run *run);
    void (*passed)(void *context, const Run *run, const Split *split);
    // Takes the run over. `too_long` says that the lap goes on, but past what can be recorded.
    void (*ended)(void *context, Run *run, bool too_long);
    void *context;
} RecorderHandlers;

typedef struct Recorder Recorder;

// The world must outlive it, and keep its map and tunings.
Recorder *recorder_create(World *world, const Tunings *tunings, RecorderHandlers handlers);

// Ends the attempts that are under way. Takes NULL.
void recorder_destroy(Recorder *recorder);

// In place of world_apply.
const char *recorder_apply(Recorder *recorder, Command command, Events *events);

// After each world_step, with its events and the history that it was given.
void recorder_step(Recorder *recorder, const History *history, const Event *events,
                   int32_t event_count);
