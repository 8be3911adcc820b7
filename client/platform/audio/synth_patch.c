#include "client/platform/audio/synth_patch.h"

#include "client/platform/audio/patch_notation.h"
#include "client/platform/audio/pcm.h"
#include "shared/base/json_fields.h"

#include <math.h>

enum { PATCH_VERSION = 1, LOWEST_SAMPLE_RATE = 6000 };

#define LOWEST_HERTZ 20.0F
#define HIGHEST_HERTZ 16000.0F
#define LONGEST_SOUND 5.0F // seconds
#define LONGEST_LOOP 60.0F

// A number, or a list of them.
static bool read_curve(const cJSON *json, const char *key, float low, float high, Curve *curve,
                       Error *error) {
    const cJSON *item = json_get(json, key);
    if (item == NULL) {
        return true;
    }
    const bool is_list = cJSON_IsArray(item);
    const int32_t count = is_list ? cJSON_GetArraySize(item) : 1;
    bool valid = count >= 1 && count <= MAX_CURVE_POINTS;
    for (int32_t i = 0; valid && i < count; i++) {
        // Any other type reads as NaN, which fails both comparisons.
        const double value = json_as_number(is_list ? cJSON_GetArrayItem(item, i) : item);
        valid = value >= (double)low && value <= (double)high;
        curve->points[i] = valid ? (float)value : low;
    }
    curve->count = count;
    return valid || FAIL(error, "\"%s\" must be a number or up to %d of them, from %g to %g", key,
                         MAX_CURVE_POINTS, (double)low, (double)high);
}

static bool read_lfo(const cJSON *json, const char *key, float max_depth, Lfo *lfo, Error *error) {
    const cJSON *item = json_get(json, key);
    if (item != NULL && !cJSON_IsObject(item)) {
        return FAIL(error, "\"%s\" must be an object with a rate and a depth", key);
    }
    return (json_field_number(item, "rate", 0, 200, &lfo->rate, error) &&
            json_field_number(item, "depth", 0, max_depth, &lfo->depth, error)) ||
           FAIL_IN(error, "\"%s\"", key);
}

static bool read_source(const cJSON *json, SoundLayer *layer, Error *error) {
    static const char *const WAVES[WAVE_COUNT] = {"sine", "triangle", "saw", "square", "noise"};
    int32_t wave = WAVE_SINE;
    const bool read =
        json_field_choice(json, "wave", WAVES, WAVE_COUNT, &wave, error) &&
        read_curve(json, "pitch", LOWEST_HERTZ, HIGHEST_HERTZ, &layer->pitch, error) &&
        json_field_number(json, "fm_ratio", 0.1F, 16, &layer->fm_ratio, error) &&
        read_curve(json, "fm_depth", 0.01F, 16, &layer->fm_depth, error) &&
        read_lfo(json, "vibrato", 12, &layer->vibrato, error);
    layer->wave = (Wave)wave;
    return read;
}

static bool read_filters(const cJSON *json, SoundLayer *layer, Error *error) {
    static const char *const KEYS[FILTER_COUNT] = {"lowpass", "bandpass", "highpass"};
    for (FilterKind kind = 0; kind < FILTER_COUNT; kind++) {
        if (!read_curve(json, KEYS[kind], LOWEST_HERTZ, HIGHEST_HERTZ, &layer->cutoffs[kind],
                        error)) {
            return false;
        }
    }
    return json_field_number(json, "resonance", 0.5F, 30, &layer->resonance, error) &&
           json_field_number(json, "drive", 0, 20, &layer->drive, error) &&
           (json_get(json, "words") == NULL ||
            patch_notation_read_words(json_text_or(json, "words", ""), layer, error) ||
            FAIL_IN(error, "\"words\""));
}

static bool read_envelope(const cJSON *json, SoundLayer *layer, Error *error) {
    return json_field_number(json, "start", 0, LONGEST_SOUND, &layer->start, error) &&
           json_field_number(json, "length", 0.005F, LONGEST_SOUND, &layer->length, error) &&
           json_field_number(json, "attack", 0.0005F, layer->length, &layer->attack, error) &&
           json_field_number(json, "decay", 0, 12, &layer->decay, error) &&
           json_field_number(json, "level", 0.01F, 10, &layer->level, error) &&
           json_field_number(json, "pan", -1, 1, &layer->pan, error) &&
           read_lfo(json, "tremolo", 1, &layer->tremolo, error);
}

static bool read_layer(const cJSON *json, SoundLayer *layer, Error *error) {
    *layer = (SoundLayer){.length = 0.2F,
                          .attack = 0.002F,
                          .decay = 4,
                          .level = 1,
                          .pitch = {{440}, 1},
                          .fm_ratio = 1,
                          .resonance = 0.7F};
    const char *notes = json_get(json, "notes") != NULL ? json_text_or(json, "notes", "") : "x";
    return read_source(json, layer, error) && read_filters(json, layer, error) &&
           read_envelope(json, layer, error) &&
           (patch_notation_read_notes(notes, layer, error) || FAIL_IN(error, "\"notes\""));
}

static bool read_layers(const cJSON *json, SynthPatch *patch, Error *error) {
    const cJSON *layers = NULL;
    if (!json_field_array(json, "layers", MAX_LAYERS, &layers, error)) {
        return false;
    }
    const cJSON *item = NULL;
    cJSON_ArrayForEach (item, layers) {
        if (!read_layer(item, &patch->layers[patch->layer_count], error)) {
            return FAIL_IN(error, "layers[%d]", patch->layer_count);
        }
        patch->layer_count++;
    }
    if (patch->layer_count == 0) {
        return FAIL(error, "\"layers\" must hold at least one layer");
    }
    const float longest = patch->loops ? LONGEST_LOOP : LONGEST_SOUND;
    return synth_patch_duration(patch) <= longest ||
           FAIL(error, "\"layers\" last %g seconds, but may last at most %g",
                (double)synth_patch_duration(patch), (double)longest);
}

bool synth_patch_read(SynthPatch *patch, const cJSON *json, Error *error) {
    *patch = (SynthPatch){.loudness = -20, .variants = 1, .beat = 0.1F, .sample_rate = SAMPLE_RATE};
    return json_fields_check_version(json, PATCH_VERSION, error) &&
           json_field_bool(json, "loops", &patch->loops, error) &&
           json_field_number(json, "loudness", -60, -6, &patch->loudness, error) &&
           (json_get(json, "variants") == NULL ||
            json_int(json, "variants", 1, patch->loops ? 1 : MAX_VARIANTS, &patch->variants,
                     error)) &&
           (json_get(json, "sample_rate") == NULL ||
            json_int(json, "sample_rate", LOWEST_SAMPLE_RATE, SAMPLE_RATE, &patch->sample_rate,
                     error)) &&
           json_field_number(json, "variety", 0, 6, &patch->variety, error) &&
           json_field_number(json, "room", 0, 1, &patch->room, error) &&
           json_field_number(json, "beat", 0.01F, 2, &patch->beat, error) &&
           read_layers(json, patch, error);
}

bool synth_patch_load(SynthPatch *patch, const char *path, Error *error) {
    cJSON *json = json_fields_load(path, PATCH_VERSION, error);
    if (json == NULL) {
        return false;
    }
    const bool read = synth_patch_read(patch, json, error);
    cJSON_Delete(json);
    return read || FAIL_IN(error, "%s", path);
}

float synth_patch_duration(const SynthPatch *patch) {
    float duration = 0;
    for (int32_t i = 0; i < patch->layer_count; i++) {
        const SoundLayer *layer = &patch->layers[i];
        const Note *last = &layer->notes[layer->note_count - 1];
        const float pattern = (float)layer->beat_count * patch->beat;
        const float end =
            layer->start + (float)(last->beat + last->held) * patch->beat + layer->length;
        duration = fmaxf(duration, patch->loops ? pattern : end);
    }
    return duration;
}

float curve_at(const Curve *curve, float t) {
    const float position = t * (float)(curve->count - 1);
    const int32_t index = (int32_t)position;
    if (index >= curve->count - 1) {
        return curve->points[curve->count - 1];
    }
    const float from = curve->points[index];
    return from * powf(curve->points[index + 1] / from, position - (float)index);
}
