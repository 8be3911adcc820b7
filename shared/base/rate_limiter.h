// A token-bucket rate limiter: it allows a burst, and then a steady rate.
#pragma once

#include "shared/base/common.h"

// A zeroed limiter has a full bucket.
typedef struct {
    Seconds refilled_at;
} RateLimiter;

// The bucket holds `burst` tokens and gains one every `period`. Takes none if it has too few.
static inline bool rate_limiter_take(RateLimiter *limiter, int32_t tokens, Seconds now,
                                     Seconds period, int32_t burst) {
    const Seconds paid_until = MAX(limiter->refilled_at, now) + period * tokens;
    if (paid_until - now > period * (burst + 0.5)) {
        return false;
    }
    limiter->refilled_at = paid_until;
    return true;
}

static inline bool rate_limiter_allow(RateLimiter *limiter, Seconds now, Seconds period,
                                      int32_t burst) {
    return rate_limiter_take(limiter, 1, now, period, burst);
}
