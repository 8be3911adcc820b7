#include "client/platform/audio/oscillator.h"

#include "client/platform/audio/pcm.h"
#include "shared/base/hash.h"

enum { CONTROL_FRAMES = 32 }; // curves are read this often, and not for every sample

#define MAX_FREQUENCY_RATIO 0.45F // of the sample rate: no frequency may exceed it
#define RELEASE_FRACTION 0.25F    // the last part of a note, over which it fades to silence
#define FORMANT_RESONANCE 6.0F

// A trapezoidal state-variable filter, which stays stable however fast it is swept.
typedef struct {
    float gain, damping, scale;
    float band, low;
} Filter;

typedef struct {
    const SoundLayer *layer;
    NoteVariation variation;
    float sample_rate;
    Random noise;
    float phase, fm_phase; // in cycles
    Filter filters[FILTER_COUNT], formants[FORMANT_COUNT];
} Oscillator;

// A part of a note that is short enough to have one pitch and one timbre.
typedef struct {
    float *samples;
    int32_t count;
    float time;     // seconds into the note
    float progress; // of the note
} Block;

// `frequency` is in cycles a sample.
static void filter_tune(Filter *filter, float frequency, float resonance) {
    filter->gain = tanf(TWO_PI / 2 * MIN(frequency, MAX_FREQUENCY_RATIO));
    filter->damping = 1 / resonance;
    filter->scale = 1 / (1 + filter->gain * (filter->gain + filter->damping));
}

static float filter_run(Filter *filter, FilterKind kind, float input) {
    const float band = (filter->band + filter->gain * (input - filter->low)) * filter->scale;
    const float low = filter->low + filter->gain * band;
    filter->band = 2 * band - filter->band;
    filter->low = 2 * low - filter->low;
    const float passed = filter->damping * band;
    return kind == FILTER_LOWPASS ? low : kind == FILTER_BANDPASS ? passed : input - passed - low;
}

static float wrap(float phase) {
    const float rest = phase - (float)(int32_t)phase;
    return rest < 0 ? rest + 1 : rest;
}

// A sawtooth whose step is smoothed over two samples (PolyBLEP), to reduce aliasing.
static float saw(float phase, float step) {
    const float after = phase < step ? 1 - phase / step : 0;
    const float before = phase > 1 - step ? 1 - (1 - phase) / step : 0;
    return 2 * phase - 1 + after * after - before * before;
}

static float wave_at(Oscillator *oscillator, float phase, float step) {
    switch (oscillator->layer->wave) {
    case WAVE_TRIANGLE:
        return 4 * fabsf(wrap(phase + 0.75F) - 0.5F) - 1;
    case WAVE_SAW:
        return saw(phase, step);
    case WAVE_SQUARE:
        return saw(phase, step) - saw(wrap(phase + 0.5F), step);
    case WAVE_NOISE:
        return (float)random_real(&oscillator->noise, -1, 1);
    default:
        return sinf(TWO_PI * phase);
    }
}

static void oscillate(Oscillator *oscillator, Block block) {
    const SoundLayer *layer = oscillator->layer;
    const float vibrato = layer->vibrato.depth * sinf(TWO_PI * layer->vibrato.rate * block.time);
    const float hertz = curve_at(&layer->pitch, block.progress) *
                        oscillator->variation.pitch_ratio * semitones_to_ratio(vibrato);
    const float step = MIN(hertz / oscillator->sample_rate, MAX_FREQUENCY_RATIO);
    const float depth =
        layer->fm_depth.count > 0 ? curve_at(&layer->fm_depth, block.progress) / TWO_PI : 0;
    for (int32_t i = 0; i < block.count; i++) {
        const float phase_offset = depth > 0 ? depth * sinf(TWO_PI * oscillator->fm_phase) : 0;
        block.samples[i] = wave_at(oscillator, wrap(oscillator->phase + phase_offset), step);
        oscillator->phase = wrap(oscillator->phase + step);
        oscillator->fm_phase = wrap(oscillator->fm_phase + step * layer->fm_ratio);
    }
}

static void apply_formants(Oscillator *oscillator, Block block) {
    // Alternate signs keep neighbouring resonances from cancelling between their peaks.
    static const float WEIGHTS[FORMANT_COUNT] = {2.5F, -2.2F, 1.2F};
    for (int32_t f = 0; f < FORMANT_COUNT; f++) {
        const float hertz = curve_at(&oscillator->variation.word->formants[f], block.progress);
        filter_tune(&oscillator->formants[f], hertz / oscillator->sample_rate, FORMANT_RESONANCE);
    }
    for (int32_t i = 0; i < block.count; i++) {
        float sum = 0;
        for (int32_t f = 0; f < FORMANT_COUNT; f++) {
            sum += WEIGHTS[f] *
                   filter_run(&oscillator->formants[f], FILTER_BANDPASS, block.samples[i]);
        }
        block.samples[i] = sum;
    }
}

static void apply_filter(Oscillator *oscillator, FilterKind kind, Block block) {
    const float hertz = curve_at(&oscillator->layer->cutoffs[kind], block.progress);
    filter_tune(&oscillator->filters[kind],
                hertz * oscillator->variation.cutoff_ratio / oscillator->sample_rate,
                oscillator->layer->resonance);
    for (int32_t i = 0; i < block.count; i++) {
        block.samples[i] = filter_run(&oscillator->filters[kind], kind, block.samples[i]);
    }
}

static float envelope_at(const Oscillator *oscillator, int32_t frame, int32_t count) {
    const SoundLayer *layer = oscillator->layer;
    const float time = (float)frame / oscillator->sample_rate;
    const float progress = (float)frame / (float)count;
    const float rise = MIN(time / layer->attack, 1);
    const float release = MIN((1 - progress) / RELEASE_FRACTION, 1);
    const float dip = layer->tremolo.depth * (1 - cosf(TWO_PI * layer->tremolo.rate * time)) / 2;
    return rise * expf(-layer->decay * progress) * release * (1 - dip);
}

// The envelope comes before the drive, so that a note grows cleaner as it decays.
static void apply_gain(const SoundLayer *layer, Block block, float from, float to) {
    const float slope = (to - from) / (float)block.count;
    for (int32_t i = 0; i < block.count; i++) {
        const float sample = block.samples[i] * (from + slope * (float)i);
        block.samples[i] = layer->drive > 0 ? tanhf(sample * (1 + layer->drive)) : sample;
    }
}

void oscillator_render(const SoundLayer *layer, NoteVariation variation, int32_t sample_rate,
                       float *samples, int32_t count) {
    Oscillator oscillator = {.layer = layer,
                             .variation = variation,
                             .sample_rate = (float)sample_rate,
                             .noise = {.seed = variation.seed}};
    float gain = 0;
    for (int32_t at = 0; at < count; at += CONTROL_FRAMES) {
        float *block_samples = samples + at;
        const Block block = {block_samples, MIN(CONTROL_FRAMES, count - at),
                             (float)at / oscillator.sample_rate, (float)at / (float)count};
        oscillate(&oscillator, block);
        if (variation.word != NULL) {
            apply_formants(&oscillator, block);
        }
        for (FilterKind kind = 0; kind < FILTER_COUNT; kind++) {
            if (layer->cutoffs[kind].count > 0) {
                apply_filter(&oscillator, kind, block);
            }
        }
        const float next_gain = envelope_at(&oscillator, at + block.count, count);
        apply_gain(layer, block, gain, next_gain);
        gain = next_gain;
    }
}
