// A real server among restless drones, in simulated time.
#pragma once

#include "shared/base/json.h"

typedef struct {
    int32_t clients;
    double hours;
    uint32_t seed;
    const char *database; // may be NULL
} SoakOptions;

// Hands `report` a line of figures, to keep, 24 times. Fails if a client is dropped, or gets no
// snapshots, or if the heap in the last third of the run outgrows that of the first two.
bool soak_run(const SoakOptions *orders, void (*report)(cJSON *line), Error *error);
