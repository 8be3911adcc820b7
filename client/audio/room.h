// Reverberation, which gives a dry, centred sound a tail and some width.
#pragma once

#include "audio/pcm.h"

#define ROOM_TAIL 0.6F // seconds until it has died away

// Adds `level` of reverberation in place. The samples should end with ROOM_TAIL of silence.
void room_add(Stereo *samples, int32_t count, float level);
