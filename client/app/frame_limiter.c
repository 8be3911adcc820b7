#include "client/app/frame_limiter.h"

#include "shared/units/units.h"

#include <math.h>

enum { LEAST_REFRESH_RATE = 60, IDLE_FPS = 10 };

// Where vsync sets the pace, the cap is a little above it, for drivers that ignore vsync.
static Seconds chosen_period(const VideoPrefs *video, int32_t refresh_rate) {
    if (video->frame_cap == FPS_OF_SCREEN) {
        return 1.0 / (MAX(refresh_rate, LEAST_REFRESH_RATE) + (video->vsync ? 2 : 0));
    }
    return video->frame_cap == FPS_UNCAPPED ? 0 : 1.0 / video->frame_cap;
}

// With a frame for each tick, inputs still leave on time and the clock has nothing to correct.
Seconds frame_limiter_period(const VideoPrefs *video, int32_t refresh_rate, FocusState attention) {
    const Seconds least = attention == FOCUS_FOREGROUND           ? 0
                          : attention == FOCUS_BACKGROUND_PLAYING ? TICK_SECONDS
                                                                  : 1.0 / IDLE_FPS;
    return fmax(chosen_period(video, refresh_rate), least);
}
