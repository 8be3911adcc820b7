// Snapshot interpolation of remote tees, their shots, the flags and their events, at the timeline's
// render time.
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

// Delays an event until the render time reaches it.
void interpolation_queue_event(Interpolation *interpolation, const Event *event);

// Advances the render time and adds the remote entities to the model, which must already have the
// local tees. Returns the render time in steps. At least one snapshot must have been added.
double interpolation_fill_model(Interpolation *interpolation, const SnapshotReader *reader,
                                Seconds now, Model *model);

// Publishes the queued events up to that step.
void interpolation_publish_events(Interpolation *interpolation, double step);

// For a demo or a replay, which have no jitter: adds the entities at a step between two states. The
// second also makes that the model's moment.
void interpolation_add_entities_between(const State *before, const State *after, double step,
                                        Model *model);
void interpolation_fill_model_between(const State *before, const State *after, double step,
                                      Model *model);
