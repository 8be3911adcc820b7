// One note of one layer: an oscillator, through filters, under an envelope.
#pragma once

#include "audio/recipe.h"

// What differs between the notes and the variants of a layer.
typedef struct {
    float tuning;     // multiplies the pitch
    float colour;     // multiplies the cutoffs
    const Word *word; // may be NULL
    uint64_t seed;    // of the noise
} Inflection;

// Fills `samples` with a whole note, which starts and ends in silence.
void tone_render(const SoundLayer *layer, Inflection inflection, float *samples, int32_t count);
