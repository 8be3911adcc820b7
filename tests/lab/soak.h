// A soak test: a real server with load clients that come and go, in simulated time.
#pragma once

#include "shared/base/json.h"

typedef struct {
    int32_t clients;
    double hours;
    uint32_t seed;
    const char *database; // may be NULL
} SoakOptions;

// Calls `report` 24 times with a line of statistics, which it then owns. Fails if a client is
// dropped or gets no snapshots, or if the heap in the last third of the run outgrows that of the
// first two.
bool soak_run(const SoakOptions *options, void (*report)(cJSON *line), Error *error);
