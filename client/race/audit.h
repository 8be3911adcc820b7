// What one seat sent and foresaw, step by step, to be held against the server's run.
#pragma once

#include "replay/run.h"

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

// A zeroed one is empty. Both lists go by rising step.
typedef struct {
    LIST(LoggedInput) inputs;
    LIST(LoggedSplit) splits;
} Foresight;

typedef struct {
    bool made;
    int32_t step;  // the first that differed, counting the run's from 1; 0 if none did
    char what[48]; // such as "jump" or "the time at waypoint 2"
} Audit;

// With each step, and its events as they were first predicted; NULL if they never were.
void foresight_note(Foresight *foresight, uint32_t step, PlayerId id, const Input *input,
                    const Events *events);

// May forget what came before that step.
void foresight_trim(Foresight *foresight, uint32_t step);
void foresight_release(Foresight *foresight);

Audit audit_run(const Foresight *foresight, const Run *run);
