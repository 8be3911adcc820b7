// A synthesiser patch: the parameters of one sound, read from JSON. docs/sound.md explains each
// field.
#pragma once

#include "client/platform/audio/sound_layer.h"
#include "shared/base/error.h"
#include "shared/base/json.h"

enum { MAX_LAYERS = 12 };

typedef struct {
    float loudness; // decibels below full scale, of its loudest moment
    int32_t variants;
    float variety; // semitones
    float room;
    float beat; // seconds
    bool loops;
    int32_t sample_rate;
    SoundLayer layers[MAX_LAYERS];
    int32_t layer_count;
} SynthPatch;

// An error names the file and the field.
bool synth_patch_load(SynthPatch *patch, const char *path, Error *error);
bool synth_patch_read(SynthPatch *patch, const cJSON *json, Error *error);

// Seconds until the last note ends or, if it loops, until its longest pattern starts again.
float synth_patch_duration(const SynthPatch *patch);

// `t` is from 0 to 1. It interpolates geometrically, because pitch is heard as a ratio.
float curve_at(const Curve *curve, float t);
