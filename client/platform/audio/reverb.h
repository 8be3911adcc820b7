// Reverberation, which gives a dry, centred sound a tail and some width.
#pragma once

#include "client/platform/audio/pcm.h"

// Until it is silent. Delays are in frames too, so a lower sample rate gives a larger room.
enum { REVERB_TAIL_FRAMES = 28800 };

// Adds `level` of reverberation in place. The samples should end with a tail of silence.
void reverb_add(StereoSample *samples, int32_t count, float level);
