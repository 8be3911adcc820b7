// Tick numbers, and how they are shortened on the wire.
#pragma once

#include "shared/sim/tuning.h"

typedef uint32_t Tick; // the state after STEPS_PER_TICK times that many steps; never 0

enum {
    TICK_BITS = 10, // most ticks are sent as this many low bits
    TICK_WINDOW = 1 << TICK_BITS,
    SNAPSHOT_HISTORY_TICKS = 32, // a snapshot's baseline is fewer ticks old than this
};

// Past this tick, about two years of play, a client's predicted step would not fit in 32 bits.
#define LAST_TICK (UINT32_MAX / STEPS_PER_TICK - TICK_WINDOW)

// Recovers a tick from the low bits that were sent: the one nearest to `near`.
static inline Tick tick_near(Tick sent, Tick near) {
    const uint32_t half = 1U << (TICK_BITS - 1);
    return near + ((sent - near + half) & (2 * half - 1)) - half;
}
