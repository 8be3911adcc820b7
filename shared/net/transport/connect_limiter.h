// Limits how often one address may connect. A LAN party behind one router stays well within it.
#pragma once

#include "shared/base/rate_limiter.h"

enum { CONNECT_LIMITER_BUCKETS = 4096 };

// Addresses share buckets by a hash, so that memory is fixed. Set `salt`, and zero the rest.
typedef struct {
    uint64_t salt;
    RateLimiter buckets[CONNECT_LIMITER_BUCKETS];
} ConnectLimiter;

// Loopback is always allowed.
bool connect_limiter_allow(ConnectLimiter *limiter, uint32_t host, Seconds now);
