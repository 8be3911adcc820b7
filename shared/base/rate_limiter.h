// A limit on how often something may be done: a burst, and then a steady rate.
#pragma once

#include "shared/base/common.h"

// A zeroed one has its whole burst.
typedef struct {
    Seconds refilled_at;
} RateLimiter;

// Each use costs `period`, and up to `burst` uses may be owed.
static inline bool rate_limiter_allow(RateLimiter *limiter, Seconds now, Seconds period,
                                      int32_t burst) {
    const Seconds paid_until = MAX(limiter->refilled_at, now) + period;
    if (paid_until - now > period * (burst + 0.5)) {
        return false;
    }
    limiter->refilled_at = paid_until;
    return true;
}
