// Stereo samples: as floats while they are worked on, and in 16 bits to be kept or played.
#pragma once

#include "shared/base/common.h"

#include <math.h>

enum { SAMPLE_RATE = 48000 };

#define TWO_PI 6.2831853F // radians

// Full scale is from -1 to 1.
typedef struct {
    float left, right;
} StereoSample;

typedef struct {
    int16_t left, right;
} PcmFrame;

typedef struct {
    PcmFrame *frames; // release with free()
    int32_t count;
} Pcm;

static inline int32_t seconds_to_frames_at(float seconds, int32_t sample_rate) {
    return (int32_t)(seconds * (float)sample_rate + 0.5F);
}

static inline int32_t seconds_to_frames(float seconds) {
    return seconds_to_frames_at(seconds, SAMPLE_RATE);
}

static inline float semitones_to_ratio(float semitones) {
    return exp2f(semitones / 12);
}

static inline StereoSample stereo_scale(StereoSample sample, float gain) {
    return (StereoSample){sample.left * gain, sample.right * gain};
}

static inline float stereo_peak(StereoSample sample) {
    return MAX(fabsf(sample.left), fabsf(sample.right));
}

// Constant-power panning, from -1 to 1. Both gains are 1 in the middle.
static inline StereoSample stereo_pan(float pan) {
    return (StereoSample){sqrtf(1 - pan), sqrtf(1 + pan)};
}

// The sample must be within full scale.
static inline PcmFrame pcm_frame(StereoSample sample) {
    return (PcmFrame){(int16_t)(sample.left * INT16_MAX), (int16_t)(sample.right * INT16_MAX)};
}
