#include "shared/net/transport/connect_limiter.h"

#include "shared/base/hash.h"
#include "shared/net/transport/address.h"

enum { BURST = 100 };
static const Seconds PERIOD = 0.5;

bool connect_limiter_allow(ConnectLimiter *limiter, uint32_t host, Seconds now) {
    RateLimiter *bucket =
        &limiter->buckets[hash_add(limiter->salt, host) % CONNECT_LIMITER_BUCKETS];
    return host_is_loopback(host) || rate_limiter_allow(bucket, now, PERIOD, BURST);
}
