// Everyone else: remote tees, their shots, the flags and their events, as of the timeline's moment.
#pragma once

#include "client/model/world/event_bus.h"
#include "client/model/world/model.h"
#include "shared/net/snapshot/snapshot_reader.h"

typedef struct Interpolation Interpolation;

// Events go to `bus`.
Interpolation *interpolation_create(const Map *map, const Rules *rules, EventBus *bus);
void interpolation_destroy(Interpolation *interpolation);

void interpolation_retune(Interpolation *interpolation, const Rules *rules);

void interpolation_add_snapshot(Interpolation *interpolation, const Snapshot *snapshot,
                                const RecordSchemas *schemas);

// Holds an event back until the moment reaches it.
void interpolation_queue_event(Interpolation *interpolation, const Event *event);

// Moves the moment on and adds what is there to the model, which must have its seats and their
// tees. Returns the moment in steps. At least one snapshot must have been filed.
double interpolation_fill_model(Interpolation *interpolation, const SnapshotReader *reader,
                                Seconds now, Model *model);

// Publishes the events up to that moment.
void interpolation_publish_events(Interpolation *interpolation, double step);

// For a demo, whose states keep exact time: adds what is there at a step between two of them.
void interpolation_fill_model_between(const State *before, const State *after, double step,
                                      Model *model);
