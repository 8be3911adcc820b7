// Turns a recipe into samples.
#pragma once

#include "audio/pcm.h"
#include "audio/recipe.h"

// The same arguments always give the same samples, which the caller owns. They are at the recipe's
// loudness, or as near as they can be without clipping.
Pcm synth_render(const Recipe *recipe, int32_t variant);
