// The server's time, which advances only with its ticks.
#pragma once

#include "shared/base/common.h"

typedef struct {
    Seconds now; // when the latest tick was due
    Seconds started;
    int64_t start_date;
} ServerClock;

// In seconds since 1970.
static inline int64_t server_clock_date(const ServerClock *clock) {
    return clock->start_date + (int64_t)(clock->now - clock->started);
}
