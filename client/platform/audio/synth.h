// Turns a patch into samples.
#pragma once

#include "client/platform/audio/pcm.h"
#include "client/platform/audio/synth_patch.h"

// The same arguments always give the same samples, which the caller owns. They are at the patch's
// sample rate, and at its loudness or as near as they can be without clipping.
Pcm synth_render(const SynthPatch *patch, int32_t variant);

typedef struct SoundVariants {
    Pcm items[MAX_VARIANTS];
    int32_t count;
    int32_t sample_rate;
} SoundVariants;

SoundVariants synth_render_variants(const SynthPatch *patch);
void sound_variants_release(SoundVariants *variants);

// The seconds of every note and of the whole sound, in all variants. The time and memory that
// rendering takes grow no faster than this.
float synth_work(const SynthPatch *patch);
