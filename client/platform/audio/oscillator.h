// One note of one layer: an oscillator, through filters, under an envelope.
#pragma once

#include "client/platform/audio/synth_patch.h"

// What differs between the notes and the variants of a layer.
typedef struct {
    float pitch_ratio;         // multiplies the pitch
    float cutoff_ratio;        // multiplies the cutoffs
    const VowelSequence *word; // may be NULL
    uint64_t seed;             // of the noise
} NoteVariation;

// Fills `samples` with a whole note, which starts and ends in silence.
void oscillator_render(const SoundLayer *layer, NoteVariation variation, int32_t sample_rate,
                       float *samples, int32_t count);
