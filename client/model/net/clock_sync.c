#include "client/model/net/clock_sync.h"

#include "shared/units/units.h"

#include <math.h>

enum {
    RECENT_SAMPLES = 15,
    TRUSTED_SAMPLES = 90, // with fewer, bad luck has had no chance to show
};

static const Seconds SPARE = 0.003;
static const Seconds CAUTION = 0.045;
// An input that is this much later than the usual ones met an outage, or an earlier state of the
// link. Allowing for it would only delay all the rest.
static const Seconds OUTLIER = 0.11;
static const Seconds SLOWEST_FRAME = 0.06;
static const Seconds JUMP = 0.3;

void clock_sync_start(ClockSync *clock, Tick tick, Seconds at, Seconds round_trip) {
    const Seconds origin = at - round_trip - tick * TICK_SECONDS - CAUTION - TICK_SECONDS;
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

// The origin that would have let all but the unluckiest of the last inputs arrive in time.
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
    const double doubt = fmax(1 - (double)clock->sample_count / TRUSTED_SAMPLES, 0);
    return second - SPARE - CAUTION * doubt;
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

    // Being late costs corrections, and being early only a little lag: hurry, but slow down gently.
    const Seconds off = clock->target - clock->slow_frame - clock->origin;
    const double hurry = off < -2 * TICK_SECONDS ? 0.25 : 0.05;
    const double ease = off > 2 * TICK_SECONDS ? 0.08 : 0.015;
    clock->origin += fabs(off) > JUMP ? off : CLAMP(off, -hurry * passed, ease * passed);
    return (now - clock->origin) * STEPS_PER_SECOND;
}
