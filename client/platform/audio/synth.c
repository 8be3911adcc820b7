#include "client/platform/audio/synth.h"

#include "client/platform/audio/oscillator.h"
#include "client/platform/audio/reverb.h"
#include "shared/base/hash.h"
#include "shared/base/memory.h"

#define LOUDNESS_WINDOW 0.1F // seconds: about the ear's integration time
#define RUMBLE_HERTZ 20.0F   // below it is only DC offset
#define BASS_HERTZ 150.0F    // below it a sound seems quieter than it measures
#define INAUDIBLE 0.0002F

typedef LIST(StereoSample) Track;

static int32_t frames_of(const SynthPatch *patch, float seconds) {
    return seconds_to_frames_at(seconds, patch->sample_rate);
}

// Adds silence, if the track is shorter.
static void extend(Track *track, int32_t count) {
    LIST_RESERVE(*track, count);
    while (track->count < count) {
        track->items[track->count++] = (StereoSample){0};
    }
}

static void mix_in(Track *track, int32_t at, const float *samples, int32_t count,
                   StereoSample gains) {
    extend(track, at + count);
    for (int32_t i = 0; i < count; i++) {
        track->items[at + i].left += samples[i] * gains.left;
        track->items[at + i].right += samples[i] * gains.right;
    }
}

static bool same_pitch_and_length(Note a, Note b) {
    return a.semitones == b.semitones && a.held == b.held;
}

static float note_length(const SynthPatch *patch, const SoundLayer *layer, Note note) {
    return layer->length + (float)note.held * patch->beat;
}

// In a loop, short patterns repeat.
static int32_t beats_played(const SynthPatch *patch, const SoundLayer *layer) {
    return patch->loops ? (int32_t)lroundf(synth_patch_duration(patch) / patch->beat)
                        : layer->beat_count;
}

// Renders one note, and puts it wherever the layer plays it.
static void add_note(Track *track, const SynthPatch *patch, const SoundLayer *layer, Note rendered,
                     NoteVariation variation) {
    const int32_t count = frames_of(patch, note_length(patch, layer, rendered));
    float *samples = NEW_ARRAY(float, count);
    variation.pitch_ratio *= semitones_to_ratio(rendered.semitones);
    oscillator_render(layer, variation, patch->sample_rate, samples, count);
    const StereoSample gains = stereo_scale(stereo_pan(layer->pan), layer->level);
    const int32_t beats = beats_played(patch, layer);
    for (const Note *note = layer->notes; note < layer->notes + layer->note_count; note++) {
        for (int32_t beat = note->beat; same_pitch_and_length(*note, rendered) && beat < beats;
             beat += layer->beat_count) {
            const int32_t at = frames_of(patch, layer->start + (float)beat * patch->beat);
            mix_in(track, at, samples, count, gains);
        }
    }
    free(samples);
}

static void add_layer(Track *track, const SynthPatch *patch, const SoundLayer *layer,
                      NoteVariation variation) {
    for (const Note *note = layer->notes; note < layer->notes + layer->note_count; note++) {
        const Note *first = layer->notes;
        while (!same_pitch_and_length(*first, *note)) {
            first++;
        }
        if (first == note) {
            add_note(track, patch, layer, *note, variation);
        }
    }
}

// Variants are spread evenly in pitch, with their layers in tune, and differ randomly in timbre.
static NoteVariation variation_of(const SynthPatch *patch, int32_t index, int32_t variant) {
    const SoundLayer *layer = &patch->layers[index];
    Random random = {.seed = hash_add((uint64_t)index, (uint64_t)variant)};
    const float pitch_offset = (float)(2 * variant + 1) / (float)patch->variants - 1;
    const float timbre_offset = (float)random_real(&random, -2, 2);
    return (NoteVariation){
        .pitch_ratio = semitones_to_ratio(patch->variety * pitch_offset),
        .cutoff_ratio = semitones_to_ratio(patch->variety * timbre_offset),
        .word = layer->word_count > 0 ? &layer->words[variant % layer->word_count] : NULL,
        .seed = random_next(&random)};
}

// A one-pole filter, whose state is `low`.
static StereoSample high_pass(const SynthPatch *patch, StereoSample *low, StereoSample sample,
                              float hertz) {
    const float rate = TWO_PI * hertz / (float)patch->sample_rate;
    const StereoSample high = {sample.left - low->left, sample.right - low->right};
    *low = (StereoSample){low->left + rate * high.left, low->right + rate * high.right};
    return high;
}

static void remove_rumble(Track *track, const SynthPatch *patch) {
    extend(track, track->count + frames_of(patch, 1 / RUMBLE_HERTZ)); // for the filter to settle
    StereoSample low = {0};
    for (int32_t i = 0; i < track->count; i++) {
        track->items[i] = high_pass(patch, &low, track->items[i], RUMBLE_HERTZ);
    }
}

// Mixes the tail that runs past the end of a loop into its beginning.
static void wrap_tail(Track *track, int32_t period) {
    extend(track, period);
    for (int32_t i = period; i < track->count; i++) {
        track->items[i % period].left += track->items[i].left;
        track->items[i % period].right += track->items[i].right;
    }
    track->count = period;
}

static float gain_for(const Track *track, const SynthPatch *patch) {
    const float window = (float)frames_of(patch, LOUDNESS_WINDOW);
    StereoSample low = {0};
    float peak = INAUDIBLE;
    float power = 0;
    float peak_power = INAUDIBLE * INAUDIBLE;
    for (int32_t i = 0; i < track->count; i++) {
        const StereoSample weighted = high_pass(patch, &low, track->items[i], BASS_HERTZ);
        const float square = (weighted.left * weighted.left + weighted.right * weighted.right) / 2;
        power += (square - power) / window;
        peak_power = MAX(peak_power, power);
        peak = MAX(peak, stereo_peak(track->items[i]));
    }
    return fminf(powf(10, patch->loudness / 20) / sqrtf(peak_power), 1 / peak);
}

Pcm synth_render(const SynthPatch *patch, int32_t variant) {
    Track track = {0};
    // Room for tails too. Growing a long track in steps would leave freed copies in the heap.
    LIST_RESERVE(track, frames_of(patch, 1.25F * synth_patch_duration(patch)) + REVERB_TAIL_FRAMES);
    for (int32_t i = 0; i < patch->layer_count; i++) {
        add_layer(&track, patch, &patch->layers[i], variation_of(patch, i, variant));
    }
    if (patch->room > 0) {
        extend(&track, track.count + REVERB_TAIL_FRAMES);
        reverb_add(track.items, track.count, patch->room);
    }
    remove_rumble(&track, patch);
    if (patch->loops) {
        wrap_tail(&track, frames_of(patch, synth_patch_duration(patch)));
    }
    const float gain = gain_for(&track, patch);
    while (!patch->loops && track.count > 1 &&
           stereo_peak(track.items[track.count - 1]) * gain < INAUDIBLE) {
        track.count--;
    }
    const Pcm pcm = {NEW_ARRAY(PcmFrame, track.count), track.count};
    for (int32_t i = 0; i < track.count; i++) {
        pcm.frames[i] = pcm_frame(stereo_scale(track.items[i], gain));
    }
    free(track.items);
    return pcm;
}

float synth_work(const SynthPatch *patch) {
    float seconds = synth_patch_duration(patch) +
                    (patch->room > 0 ? (float)REVERB_TAIL_FRAMES / SAMPLE_RATE : 0);
    for (const SoundLayer *layer = patch->layers; layer < patch->layers + patch->layer_count;
         layer++) {
        const float repeats = ceilf((float)beats_played(patch, layer) / (float)layer->beat_count);
        for (int32_t i = 0; i < layer->note_count; i++) {
            seconds += repeats * note_length(patch, layer, layer->notes[i]);
        }
    }
    return seconds * (float)patch->variants;
}

SoundVariants synth_render_variants(const SynthPatch *patch) {
    SoundVariants variants = {.count = patch->variants, .sample_rate = patch->sample_rate};
    for (int32_t i = 0; i < variants.count; i++) {
        variants.items[i] = synth_render(patch, i);
    }
    return variants;
}

void sound_variants_release(SoundVariants *variants) {
    while (variants->count > 0) {
        free(variants->items[--variants->count].frames);
    }
}
