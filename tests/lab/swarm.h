// A load test: many real UDP clients in one thread. They decode every snapshot and send random
// input.
#pragma once

#include "shared/base/json.h"
#include "shared/net/transport/address.h"
#include "tests/lab/link_emulator.h"

enum { MAX_SWARM = 1000 };

typedef struct {
    Address server;
    const char *password;
    int32_t clients;
    uint32_t seed;
    bool restless;       // as for load_client_play
    LinkQuality quality; // all zero for the real link as it is
} SwarmOptions;

// Plays until the clock reaches `end`. Returns the statistics, to be released with cJSON_Delete,
// and fills `error` as well if no client could join.
cJSON *swarm_run(const SwarmOptions *options, Seconds end, Error *error);
