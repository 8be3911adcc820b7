// One layer of a synthesiser patch. docs/sound.md explains each field.
#pragma once

#include "shared/base/common.h"

enum { MAX_CURVE_POINTS = 8, MAX_NOTES = 256, MAX_VARIANTS = 6 };

// Values spread evenly over a note. With no points, whatever it controls is off.
typedef struct {
    float points[MAX_CURVE_POINTS];
    int32_t count;
} Curve;

typedef enum { WAVE_SINE, WAVE_TRIANGLE, WAVE_SAW, WAVE_SQUARE, WAVE_NOISE, WAVE_COUNT } Wave;
typedef enum { FILTER_LOWPASS, FILTER_BANDPASS, FILTER_HIGHPASS, FILTER_COUNT } FilterKind;

enum { FORMANT_COUNT = 3 };

// The formant frequencies of a sequence of vowels, in hertz.
typedef struct {
    Curve formants[FORMANT_COUNT];
} VowelSequence;

typedef struct {
    float rate; // hertz
    float depth;
} Lfo;

typedef struct {
    int16_t beat;      // on which it starts
    int16_t held;      // beats that it lasts beyond the layer's length
    int16_t semitones; // above the layer's pitch
} Note;

// One oscillator and what shapes it. Times are in seconds, and frequencies in hertz.
typedef struct {
    Wave wave;
    float start, length, attack, decay;
    float level, pan, drive;
    Curve pitch;
    float fm_ratio;
    Curve fm_depth;
    Lfo vibrato, tremolo;
    Curve cutoffs[FILTER_COUNT];
    float resonance;
    VowelSequence words[MAX_VARIANTS]; // each variant uses the next one
    int32_t word_count;
    Note notes[MAX_NOTES];
    int32_t note_count, beat_count;
} SoundLayer;
