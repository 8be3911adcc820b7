// How long a frame should last. The loop sleeps for whatever is left of it.
#pragma once

#include "client/storage/prefs.h"

typedef enum {
    FOCUS_FOREGROUND,
    FOCUS_BACKGROUND_PLAYING, // the window has no focus, but a server expects inputs
    FOCUS_BACKGROUND_IDLE,
} FocusState;

// `refresh_rate` is the screen's, or 0 if unknown.
Seconds frame_limiter_period(const VideoPrefs *video, int32_t refresh_rate, FocusState attention);
