#include "audio/limiter.h"

#define RELEASE_SECONDS 0.2F

static float cut_needed(const Stereo block[LIMITER_FRAMES]) {
    float peak = LIMITER_CEILING;
    for (int32_t i = 0; i < LIMITER_FRAMES; i++) {
        peak = MAX(peak, stereo_peak(block[i]));
    }
    return 1 - LIMITER_CEILING / peak;
}

void limiter_run(Limiter *limiter, const Stereo in[LIMITER_FRAMES], PcmFrame out[LIMITER_FRAMES]) {
    const float coming = cut_needed(in);
    const float released = limiter->cut * (1 - LIMITER_FRAMES / (RELEASE_SECONDS * SAMPLE_RATE));
    // Both ends of the ramp are deep enough for the waiting block, so all of it is.
    const float target = fmaxf(released, fmaxf(limiter->waiting_cut, coming));
    for (int32_t i = 0; i < LIMITER_FRAMES; i++) {
        const float cut = limiter->cut + (target - limiter->cut) * (float)i / LIMITER_FRAMES;
        out[i] = pcm_frame(stereo_scale(limiter->waiting[i], 1 - cut));
        limiter->waiting[i] = in[i];
    }
    limiter->waiting_cut = coming;
    limiter->cut = target;
}
