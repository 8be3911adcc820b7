// Turns a mix down just before it would clip, and slowly back up. A quiet mix is only delayed.
#pragma once

#include "client/platform/audio/pcm.h"

enum { LIMITER_FRAMES = 64 }; // how far it looks ahead

#define LIMITER_CEILING 0.89F // a decibel of room, for a device that resamples

// A zeroed one is ready.
typedef struct {
    StereoSample delayed[LIMITER_FRAMES];
    float delayed_reduction; // the least that `waiting` needs
    float reduction;         // 1 less the gain
} Limiter;

// Takes a block, and gives the one before it with no sample above the ceiling.
void limiter_run(Limiter *limiter, const StereoSample in[LIMITER_FRAMES],
                 PcmFrame out[LIMITER_FRAMES]);
