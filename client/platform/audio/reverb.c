#include "client/platform/audio/reverb.h"

enum { LINE_COUNT = 4, DIFFUSER_COUNT = 2, LONGEST_DELAY = 2048 };

#define FEEDBACK 0.72F
#define LOW_PASS_FACTOR 0.45F // of the one-pole filter in each delay line
#define DIFFUSION 0.6F
// Keeps silence from decaying into subnormal numbers, which are very slow.
#define NOISE_FLOOR 1e-15F

typedef struct {
    float samples[LONGEST_DELAY];
    int32_t length, at;
} Delay;

// A feedback delay network. The lengths are primes, so that echoes seldom coincide.
typedef struct {
    Delay diffusers[DIFFUSER_COUNT], lines[LINE_COUNT];
    float filtered[LINE_COUNT];
} Reverb;

static float delay_oldest(const Delay *delay) {
    return delay->samples[delay->at];
}

static void delay_push(Delay *delay, float sample) {
    delay->samples[delay->at] = sample;
    delay->at = delay->at + 1 < delay->length ? delay->at + 1 : 0;
}

// All-pass filters diffuse a click, which the delay lines alone would repeat as a flutter echo.
static float diffuse(Reverb *reverb, float sample) {
    for (int32_t i = 0; i < DIFFUSER_COUNT; i++) {
        const float delayed = delay_oldest(&reverb->diffusers[i]);
        const float fed = sample + DIFFUSION * delayed;
        delay_push(&reverb->diffusers[i], fed);
        sample = delayed - DIFFUSION * fed;
    }
    return sample;
}

static StereoSample run_delay_lines(Reverb *reverb, float sample) {
    float sum = 0;
    for (int32_t i = 0; i < LINE_COUNT; i++) {
        reverb->filtered[i] +=
            LOW_PASS_FACTOR * (delay_oldest(&reverb->lines[i]) - reverb->filtered[i]);
        sum += reverb->filtered[i];
    }
    // A Householder matrix feeds each line to all the others, and adds no energy.
    for (int32_t i = 0; i < LINE_COUNT; i++) {
        delay_push(&reverb->lines[i],
                   sample + FEEDBACK * (reverb->filtered[i] - sum * 2 / LINE_COUNT));
    }
    return (StereoSample){(reverb->filtered[0] - reverb->filtered[2]) / 2,
                          (reverb->filtered[1] - reverb->filtered[3]) / 2};
}

void reverb_add(StereoSample *samples, int32_t count, float level) {
    Reverb reverb = {
        .diffusers = {{.length = 241}, {.length = 563}},
        .lines = {{.length = 1123}, {.length = 1361}, {.length = 1979}, {.length = 1663}}};
    for (int32_t i = 0; i < count; i++) {
        const float middle = (samples[i].left + samples[i].right) / 2 + NOISE_FLOOR;
        const StereoSample echo = run_delay_lines(&reverb, diffuse(&reverb, middle));
        samples[i].left += level * echo.left;
        samples[i].right += level * echo.right;
    }
}
