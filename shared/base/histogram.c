#include "shared/base/histogram.h"

#include <math.h>

static const Seconds SHORTEST = 1e-7;
static const double GROWTH = 1.01;

void histogram_add(Histogram *histogram, Seconds duration) {
    const double bucket = ceil(log(fmax(duration, SHORTEST) / SHORTEST) / log(GROWTH));
    histogram->buckets[(int32_t)fmin(bucket, HISTOGRAM_BUCKETS - 1)]++;
    histogram->count++;
    histogram->longest = fmax(histogram->longest, duration);
}

Seconds histogram_quantile(const Histogram *histogram, double share) {
    int64_t passed = 0;
    for (int32_t bucket = 0; bucket < HISTOGRAM_BUCKETS - 1; bucket++) {
        passed += histogram->buckets[bucket];
        if ((double)passed >= share * (double)histogram->count) {
            return fmin(SHORTEST * pow(GROWTH, bucket), histogram->longest);
        }
    }
    return histogram->longest;
}
