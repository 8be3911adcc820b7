// A look-ahead limiter: lowers the gain just before the mix would clip, and slowly restores it. A
// quiet mix is only delayed.
#pragma once

#include "client/platform/audio/pcm.h"

enum { LIMITER_FRAMES = 64 }; // how far it looks ahead

#define LIMITER_CEILING 0.89F // 1 dB of headroom, for a device that resamples

// A zeroed one is ready.
typedef struct {
    StereoSample delayed[LIMITER_FRAMES];
    float delayed_reduction; // the gain reduction that `delayed` needs
    float reduction;         // 1 minus the gain
} Limiter;

// Takes a block, and gives the one before it with no sample above the ceiling.
void limiter_run(Limiter *limiter, const StereoSample in[LIMITER_FRAMES],
                 PcmFrame out[LIMITER_FRAMES]);
