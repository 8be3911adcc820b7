// The local tees, run ahead of the server through the shared step.
#pragma once

#include "client/model/net/connection.h"
#include "client/model/net/input_latch.h"
#include "client/model/net/race_hooks.h"
#include "client/model/world/event_bus.h"
#include "client/model/world/model.h"

typedef struct Prediction Prediction;

// Local players' events go to `bus`. The timekeeper is borrowed.
Prediction *prediction_create(const Map *map, const Tunings *tunings, EventBus *bus,
                              const RaceHooks *race_hooks);
void prediction_destroy(Prediction *prediction);

void prediction_retune(Prediction *prediction, const Tunings *tunings);

const Rules *prediction_rules(const Prediction *prediction);
const State *prediction_state(const Prediction *prediction);

// Publishes a local player's event from the server, unless it was predicted.
void prediction_confirm(Prediction *prediction, const Event *event);

// Starts again from a whole snapshot and replays the logged inputs since. Sets the model's seats
// and counts a correction there. False if the snapshot makes no sense on this map.
bool prediction_correct(Prediction *prediction, const SnapshotFrame *records,
                        const Connection *connection, Model *model);

// Takes the steps that have been logged since the last call.
void prediction_catch_up(Prediction *prediction, const Connection *connection);

// Tries the unfinished step with the live controls, and adds the local tees and their shots to the
// model as they are part of the way into it. `passed` is the time since the last frame.
void prediction_fill_model(Prediction *prediction, const Connection *connection,
                           const InputLatch latch[MAX_SEATS], Seconds passed, Model *model);
