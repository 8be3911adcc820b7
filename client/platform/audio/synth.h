// Turns a patch into samples.
#pragma once

#include "client/platform/audio/pcm.h"
#include "client/platform/audio/synth_patch.h"

// The same arguments always give the same samples, which the caller owns. They are at the patch's
// loudness, or as near as they can be without clipping.
Pcm synth_render(const SynthPatch *patch, int32_t variant);
