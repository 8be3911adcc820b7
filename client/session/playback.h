// Everyone else: remote tees, their shots, the flags and their events, as of the timeline's moment.
#pragma once

#include "session/bus.h"
#include "session/model.h"

typedef struct Playback Playback;

// Events go to `bus`.
Playback *playback_create(const Map *map, const Rules *rules, Bus *bus);
void playback_destroy(Playback *playback);

void playback_retune(Playback *playback, const Rules *rules);

void playback_file(Playback *playback, const Snapshot *snapshot, const Schemas *schemas);

// Holds an event back until the moment reaches it.
void playback_queue(Playback *playback, const Event *event);

// Moves the moment on and adds what is there to the model, which must have its seats and their
// tees. Returns the moment in steps. At least one snapshot must have been filed.
double playback_show(Playback *playback, const SnapshotReader *reader, Seconds now, Model *model);

// Publishes the events up to that moment.
void playback_publish(Playback *playback, double step);

// For a demo, whose states keep exact time: adds what is there at a step between two of them.
void playback_show_between(const State *before, const State *after, double step, Model *model);
