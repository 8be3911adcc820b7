// How long a frame should last. The loop sleeps for whatever is left of it.
#pragma once

#include "prefs/prefs.h"

typedef enum {
    ATTENTION_FULL,
    ATTENTION_CONNECTED, // the window has no focus, but a server expects inputs
    ATTENTION_NONE,
} Attention;

// `refresh_rate` is the screen's, or 0 if unknown.
Seconds pace_frame_period(const VideoPrefs *video, int32_t refresh_rate, Attention attention);
