// A test network whose server keeps its records in a real database.
#pragma once

#include "shared/base/clock.h"
#include "shared/base/log.h"
#include "tests/lab/test_network.h"
#include "tests/support/check.h"

// No mode is named. Close the store after the network.
static inline TestNetwork *network_with_store(Map *map, const char *path, Store **store) {
    ServerServices services = {0};
    Error error;
    *store = services.store = store_open(path, 0, &services.grants, &services.sanctions, &error);
    require(map != NULL && *store != NULL);
    ServerConfig config = config_default();
    config.start.seed = 1;
    log_set_level(LOG_ERROR);
    return test_network_create(&config, &(Rotation){.maps = {map}, .count = 1}, services);
}

// The store answers from a thread of its own, in real time.
#define AWAIT(network, condition)                                                                  \
    for (int32_t tries = 0; !(condition); tries++) {                                               \
        require(tries < 5000);                                                                     \
        test_network_run(network, 0.02);                                                           \
        clock_sleep_until(clock_now() + 0.002);                                                    \
    }
