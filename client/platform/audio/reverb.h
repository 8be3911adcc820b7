// Reverberation, which gives a dry, centred sound a tail and some width.
#pragma once

#include "client/platform/audio/pcm.h"

#define REVERB_TAIL 0.6F // seconds until it is silent

// Adds `level` of reverberation in place. The samples should end with REVERB_TAIL of silence.
void reverb_add(StereoSample *samples, int32_t count, float level);
