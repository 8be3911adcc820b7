#include "client/platform/audio/reverb.h"

enum { LINE_COUNT = 4, DIFFUSER_COUNT = 2, LONGEST_DELAY = 2048 };

#define FEEDBACK 0.72F
#define BRIGHTNESS 0.45F // the share of a change that survives each reflection
#define DIFFUSION 0.6F
// Keeps a silent room out of the subnormal numbers, which are very slow.
#define NOISE_FLOOR 1e-15F

typedef struct {
    float samples[LONGEST_DELAY];
    int32_t length, at;
} Delay;

// A feedback delay network. The lengths are primes, so that echoes seldom coincide.
typedef struct {
    Delay diffusers[DIFFUSER_COUNT], lines[LINE_COUNT];
    float dulled[LINE_COUNT];
} Room;

static float delay_oldest(const Delay *delay) {
    return delay->samples[delay->at];
}

static void delay_push(Delay *delay, float sample) {
    delay->samples[delay->at] = sample;
    delay->at = delay->at + 1 < delay->length ? delay->at + 1 : 0;
}

// All-pass filters smear a click, which the lines alone would repeat as a flutter.
static float diffuse(Room *room, float sample) {
    for (int32_t i = 0; i < DIFFUSER_COUNT; i++) {
        const float delayed = delay_oldest(&room->diffusers[i]);
        const float fed = sample + DIFFUSION * delayed;
        delay_push(&room->diffusers[i], fed);
        sample = delayed - DIFFUSION * fed;
    }
    return sample;
}

static StereoSample reflect(Room *room, float sample) {
    float sum = 0;
    for (int32_t i = 0; i < LINE_COUNT; i++) {
        room->dulled[i] += BRIGHTNESS * (delay_oldest(&room->lines[i]) - room->dulled[i]);
        sum += room->dulled[i];
    }
    // A Householder matrix feeds each line to all the others, and adds no energy.
    for (int32_t i = 0; i < LINE_COUNT; i++) {
        delay_push(&room->lines[i], sample + FEEDBACK * (room->dulled[i] - sum * 2 / LINE_COUNT));
    }
    return (StereoSample){(room->dulled[0] - room->dulled[2]) / 2,
                          (room->dulled[1] - room->dulled[3]) / 2};
}

void reverb_add(StereoSample *samples, int32_t count, float level) {
    Room room = {.diffusers = {{.length = 241}, {.length = 563}},
                 .lines = {{.length = 1123}, {.length = 1361}, {.length = 1979}, {.length = 1663}}};
    for (int32_t i = 0; i < count; i++) {
        const float middle = (samples[i].left + samples[i].right) / 2 + NOISE_FLOOR;
        const StereoSample echo = reflect(&room, diffuse(&room, middle));
        samples[i].left += level * echo.left;
        samples[i].right += level * echo.right;
    }
}
