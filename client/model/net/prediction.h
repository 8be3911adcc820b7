// Client-side prediction: simulates the local tees ahead of the server, with the shared rules.
#pragma once

#include "client/model/net/connection.h"
#include "client/model/net/input_latch.h"
#include "client/model/net/race_callbacks.h"
#include "client/model/world/event_bus.h"
#include "client/model/world/model.h"

typedef struct Prediction Prediction;

// Local players' events go to `bus`. The hooks are borrowed.
Prediction *prediction_create(const Map *map, const Tunings *tunings, EventBus *bus,
                              const RaceCallbacks *race_callbacks);
void prediction_destroy(Prediction *prediction);

void prediction_retune(Prediction *prediction, const Tunings *tunings);
void prediction_retune_players(Prediction *prediction, const PlayerTuningsMessage *message);

const PlayerTunings *prediction_tunings(const Prediction *prediction);
const Rules *prediction_rules(const Prediction *prediction);
const State *prediction_state(const Prediction *prediction);

// Publishes a local player's event from the server, unless it was predicted.
void prediction_confirm(Prediction *prediction, const Event *event);

// Whether it publishes that event itself, and the server's is to be dropped. A freeze bullet is
// drawn at the predicted time, so its blast must not wait for the server.
bool prediction_replaces_event(const Prediction *prediction, const Event *event);

// Reconciliation: resets to a complete snapshot, and replays the inputs logged since. It sets the
// model's seats and counts corrections. False if the snapshot is invalid on this map.
bool prediction_correct(Prediction *prediction, const SnapshotFrame *records,
                        const Connection *connection, Model *model);

// Simulates the steps that have been logged since the last call.
void prediction_catch_up(Prediction *prediction, const Connection *connection);

// Simulates the unfinished step with the current input, adds the local tees and their shots to the
// model part of the way through it, and undoes the step. `passed` is the frame's duration.
void prediction_fill_model(Prediction *prediction, const Connection *connection,
                           const InputLatch latch[MAX_SEATS], Seconds passed, Model *model);
