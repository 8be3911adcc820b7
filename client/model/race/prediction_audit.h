// Logs a player's inputs and predicted splits, to compare with the server's run.
#pragma once

#include "shared/replay/run/run.h"

typedef struct {
    uint32_t step;
    Input input;
    bool predicted;
} LoggedInput;

typedef struct {
    uint32_t step;
    int32_t waypoint;
    int64_t time_ns;
} LoggedSplit;

// A zeroed one is empty. Both lists are sorted by step.
typedef struct {
    LIST(LoggedInput) inputs;
    LIST(LoggedSplit) splits;
} PredictionLog;

typedef struct {
    bool made;
    int32_t step;  // the first that differed, counting the run's from 1; 0 if none did
    char what[48]; // such as "jump" or "the time at waypoint 2"
} PredictionAudit;

// Call for each step, with its first predicted events, or NULL if it was never predicted.
void prediction_log_add(PredictionLog *prediction_log, uint32_t step, PlayerId id,
                        const Input *input, const Events *events);

// May discard what came before that step.
void prediction_log_trim(PredictionLog *prediction_log, uint32_t step);
void prediction_log_release(PredictionLog *prediction_log);

PredictionAudit prediction_audit_run(const PredictionLog *prediction_log, const Run *run);
