// Clock synchronisation: runs the client just far enough ahead that its inputs reach the server in
// time.
#pragma once

#include "shared/net/protocol/message.h"

enum { CLOCK_SAMPLES = 256, CLOCK_SENT_TICKS = 128 };

// All times here are "origins": when step 0 would have been, on the client's clock.
typedef struct {
    bool running;
    Seconds origin, target;
    Seconds last_frame, slow_frame;
    int32_t sample_count, newest_sample;
    Seconds samples[CLOCK_SAMPLES]; // the latest origin at which one tick's input was still in time
    Tick sent_ticks[CLOCK_SENT_TICKS];
    Seconds sent_times[CLOCK_SENT_TICKS];
} ClockSync;

// Starts from a cautious estimate. `at` is when the first snapshot arrived.
void clock_sync_start(ClockSync *clock, Tick tick, Seconds at, Seconds round_trip);

// The input that leads to this tick was first sent at `now`.
void clock_sync_sent(ClockSync *clock, Tick tick, Seconds now);

// The server reports how early that input arrived.
void clock_sync_report(ClockSync *clock, Tick tick, Seconds early);

// Call once a frame. Returns how many steps should be done by now, with a fraction.
double clock_sync_advance(ClockSync *clock, Seconds now);
