#include "client/platform/audio/limiter.h"

#define RELEASE_SECONDS 0.2F

static float cut_needed(const StereoSample block[LIMITER_FRAMES]) {
    float peak = LIMITER_CEILING;
    for (int32_t i = 0; i < LIMITER_FRAMES; i++) {
        peak = MAX(peak, stereo_peak(block[i]));
    }
    return 1 - LIMITER_CEILING / peak;
}

void limiter_run(Limiter *limiter, const StereoSample in[LIMITER_FRAMES],
                 PcmFrame out[LIMITER_FRAMES]) {
    const float coming = cut_needed(in);
    const float released =
        limiter->reduction * (1 - LIMITER_FRAMES / (RELEASE_SECONDS * SAMPLE_RATE));
    // Both ends of the ramp are deep enough for the waiting block, so all of it is.
    const float target = fmaxf(released, fmaxf(limiter->delayed_reduction, coming));
    for (int32_t i = 0; i < LIMITER_FRAMES; i++) {
        const float cut =
            limiter->reduction + (target - limiter->reduction) * (float)i / LIMITER_FRAMES;
        out[i] = pcm_frame(stereo_scale(limiter->delayed[i], 1 - cut));
        limiter->delayed[i] = in[i];
    }
    limiter->delayed_reduction = coming;
    limiter->reduction = target;
}
