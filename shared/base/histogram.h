// Percentiles of any number of durations, in fixed memory and to within 1%.
#pragma once

#include "shared/base/common.h"

enum { HISTOGRAM_BUCKETS = 2048 };

// A zeroed one is empty.
typedef struct {
    int64_t count;
    Seconds longest;
    int64_t buckets[HISTOGRAM_BUCKETS];
} Histogram;

void histogram_add(Histogram *histogram, Seconds duration);

// The duration that `share` of them do not exceed, rounded up; 0 if there are none.
Seconds histogram_quantile(const Histogram *histogram, double share);
