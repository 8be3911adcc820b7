#include "client/platform/audio/limiter.h"

#define RELEASE_SECONDS 0.2F

static float reduction_needed(const StereoSample block[LIMITER_FRAMES]) {
    float peak = LIMITER_CEILING;
    for (int32_t i = 0; i < LIMITER_FRAMES; i++) {
        peak = MAX(peak, stereo_peak(block[i]));
    }
    return 1 - LIMITER_CEILING / peak;
}

void limiter_run(Limiter *limiter, const StereoSample in[LIMITER_FRAMES],
                 PcmFrame out[LIMITER_FRAMES]) {
    const float incoming = reduction_needed(in);
    const float released =
        limiter->reduction * (1 - LIMITER_FRAMES / (RELEASE_SECONDS * SAMPLE_RATE));
    // Both ends of the ramp reduce the delayed block enough, so every point between does too.
    const float target = fmaxf(released, fmaxf(limiter->delayed_reduction, incoming));
    for (int32_t i = 0; i < LIMITER_FRAMES; i++) {
        const float reduction =
            limiter->reduction + (target - limiter->reduction) * (float)i / LIMITER_FRAMES;
        out[i] = pcm_frame(stereo_scale(limiter->delayed[i], 1 - reduction));
        limiter->delayed[i] = in[i];
    }
    limiter->delayed_reduction = incoming;
    limiter->reduction = target;
}
