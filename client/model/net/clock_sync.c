#include "client/model/net/clock_sync.h"

#include "shared/units/units.h"

#include <math.h>

enum {
    RECENT_SAMPLES = 15,
    TRUSTED_SAMPLES = 90, // fewer may not include the worst case
};

static const Seconds MARGIN = 0.003;
static const Seconds STARTUP_MARGIN = 0.045;
// An input this much later than the median met an outage, or an earlier state of the link. Allowing
// for it would only delay all the others.
static const Seconds OUTLIER = 0.11;
static const Seconds SLOWEST_FRAME = 0.06;
static const Seconds JUMP = 0.3;

void clock_sync_start(ClockSync *clock, Tick tick, Seconds at, Seconds round_trip) {
    const Seconds origin = at - round_trip - tick * TICK_SECONDS - STARTUP_MARGIN - TICK_SECONDS;
    *clock = (ClockSync){.running = true, .origin = origin, .target = origin, .last_frame = at};
}

void clock_sync_sent(ClockSync *clock, Tick tick, Seconds now) {
    clock->sent_ticks[tick % CLOCK_SENT_TICKS] = tick;
    clock->sent_times[tick % CLOCK_SENT_TICKS] = now;
}

static Seconds recent_median(const ClockSync *clock) {
    Seconds sorted[RECENT_SAMPLES] = {0};
    const int32_t count = MIN(clock->sample_count, RECENT_SAMPLES);
    for (int32_t i = 0; i < count; i++) {
        const Seconds sample =
            clock->samples[(clock->newest_sample + CLOCK_SAMPLES - i) % CLOCK_SAMPLES];
        int32_t at = i;
        for (; at > 0 && sorted[at - 1] > sample; at--) {
            sorted[at] = sorted[at - 1];
        }
        sorted[at] = sample;
    }
    return sorted[count / 2];
}

// The origin at which all but the slowest recent input would have arrived in time.
static Seconds safe_origin(const ClockSync *clock) {
    const Seconds usual = recent_median(clock);
    Seconds worst = usual;
    Seconds second = usual;
    for (int32_t i = 0; i < clock->sample_count; i++) {
        const Seconds sample = clock->samples[i];
        if (sample < second && sample > usual - OUTLIER) {
            second = MAX(sample, worst);
            worst = MIN(worst, sample);
        }
    }
    const double uncertainty = fmax(1 - (double)clock->sample_count / TRUSTED_SAMPLES, 0);
    return second - MARGIN - STARTUP_MARGIN * uncertainty;
}

void clock_sync_report(ClockSync *clock, Tick tick, Seconds early) {
    if (clock->sent_ticks[tick % CLOCK_SENT_TICKS] != tick) {
        return;
    }
    clock->newest_sample =
        clock->sample_count == 0 ? 0 : (clock->newest_sample + 1) % CLOCK_SAMPLES;
    clock->sample_count = MIN(clock->sample_count + 1, CLOCK_SAMPLES);
    clock->samples[clock->newest_sample] =
        clock->sent_times[tick % CLOCK_SENT_TICKS] + early - tick * TICK_SECONDS;
    clock->target = safe_origin(clock);
}

double clock_sync_advance(ClockSync *clock, Seconds now) {
    const Seconds passed = fmax(now - clock->last_frame, 0);
    clock->last_frame = now;
    // Inputs leave with the frame after their step, so up to a frame late.
    clock->slow_frame = fmax(fmin(passed, SLOWEST_FRAME), clock->slow_frame - 0.005 * passed);

    // Being late causes corrections, and being early only adds a little lag. So speed up quickly,
    // and slow down gently.
    const Seconds off = clock->target - clock->slow_frame - clock->origin;
    const double speed_up = off < -2 * TICK_SECONDS ? 0.25 : 0.05;
    const double slow_down = off > 2 * TICK_SECONDS ? 0.08 : 0.015;
    clock->origin += fabs(off) > JUMP ? off : CLAMP(off, -speed_up * passed, slow_down * passed);
    return (now - clock->origin) * STEPS_PER_SECOND;
}
