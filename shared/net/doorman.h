// Limits how often one address may connect. A whole party behind one router stays well within it.
#pragma once

#include "base/allowance.h"

enum { DOORMAN_BUCKETS = 4096 };

// Addresses share buckets by a hash, so that memory is fixed. Set `salt`, and zero the rest.
typedef struct {
    uint64_t salt;
    Allowance buckets[DOORMAN_BUCKETS];
} Doorman;

// Loopback is always let in.
bool doorman_admits(Doorman *doorman, uint32_t host, Seconds now);
