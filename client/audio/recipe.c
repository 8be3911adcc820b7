#include "audio/recipe.h"

#include "audio/notation.h"
#include "graphics/fields.h"

#include <math.h>

enum { RECIPE_VERSION = 1 };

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

static bool read_wobble(const cJSON *json, const char *key, float deepest, Wobble *wobble,
                        Error *error) {
    const cJSON *item = json_get(json, key);
    if (item != NULL && !cJSON_IsObject(item)) {
        return FAIL(error, "\"%s\" must be an object with a rate and a depth", key);
    }
    return (field_number(item, "rate", 0, 200, &wobble->rate, error) &&
            field_number(item, "depth", 0, deepest, &wobble->depth, error)) ||
           FAIL_IN(error, "\"%s\"", key);
}

static bool read_source(const cJSON *json, SoundLayer *layer, Error *error) {
    static const char *const WAVES[WAVE_COUNT] = {"sine", "triangle", "saw", "square", "noise"};
    int32_t wave = WAVE_SINE;
    const bool read =
        field_choice(json, "wave", WAVES, WAVE_COUNT, &wave, error) &&
        read_curve(json, "pitch", LOWEST_HERTZ, HIGHEST_HERTZ, &layer->pitch, error) &&
        field_number(json, "fm_ratio", 0.1F, 16, &layer->fm_ratio, error) &&
        read_curve(json, "fm_depth", 0.01F, 16, &layer->fm_depth, error) &&
        read_wobble(json, "vibrato", 12, &layer->vibrato, error);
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
    return field_number(json, "resonance", 0.5F, 30, &layer->resonance, error) &&
           field_number(json, "drive", 0, 20, &layer->drive, error) &&
           (json_get(json, "words") == NULL ||
            notation_read_words(json_text_or(json, "words", ""), layer, error) ||
            FAIL_IN(error, "\"words\""));
}

static bool read_envelope(const cJSON *json, SoundLayer *layer, Error *error) {
    return field_number(json, "start", 0, LONGEST_SOUND, &layer->start, error) &&
           field_number(json, "length", 0.005F, LONGEST_SOUND, &layer->length, error) &&
           field_number(json, "attack", 0.0005F, layer->length, &layer->attack, error) &&
           field_number(json, "decay", 0, 12, &layer->decay, error) &&
           field_number(json, "level", 0.01F, 10, &layer->level, error) &&
           field_number(json, "pan", -1, 1, &layer->pan, error) &&
           read_wobble(json, "tremolo", 1, &layer->tremolo, error);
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
           (notation_read_notes(notes, layer, error) || FAIL_IN(error, "\"notes\""));
}

static bool read_layers(const cJSON *json, Recipe *recipe, Error *error) {
    const cJSON *layers = NULL;
    if (!field_list(json, "layers", MAX_LAYERS, &layers, error)) {
        return false;
    }
    const cJSON *item = NULL;
    cJSON_ArrayForEach (item, layers) {
        if (!read_layer(item, &recipe->layers[recipe->layer_count], error)) {
            return FAIL_IN(error, "layers[%d]", recipe->layer_count);
        }
        recipe->layer_count++;
    }
    if (recipe->layer_count == 0) {
        return FAIL(error, "\"layers\" must hold at least one layer");
    }
    const float longest = recipe->loops ? LONGEST_LOOP : LONGEST_SOUND;
    return recipe_duration(recipe) <= longest ||
           FAIL(error, "\"layers\" last %g seconds, but may last at most %g",
                (double)recipe_duration(recipe), (double)longest);
}

static bool read_recipe(const cJSON *json, Recipe *recipe, Error *error) {
    return field_flag(json, "loops", &recipe->loops, error) &&
           field_number(json, "loudness", -60, -6, &recipe->loudness, error) &&
           (json_get(json, "variants") == NULL ||
            json_int(json, "variants", 1, recipe->loops ? 1 : MAX_VARIANTS, &recipe->variants,
                     error)) &&
           field_number(json, "variety", 0, 6, &recipe->variety, error) &&
           field_number(json, "room", 0, 1, &recipe->room, error) &&
           field_number(json, "beat", 0.01F, 2, &recipe->beat, error) &&
           read_layers(json, recipe, error);
}

bool recipe_load(Recipe *recipe, const char *path, Error *error) {
    *recipe = (Recipe){.loudness = -20, .variants = 1, .beat = 0.1F};
    cJSON *json = fields_load(path, RECIPE_VERSION, error);
    if (json == NULL) {
        return false;
    }
    const bool read = read_recipe(json, recipe, error);
    cJSON_Delete(json);
    return read || FAIL_IN(error, "%s", path);
}

float recipe_duration(const Recipe *recipe) {
    float duration = 0;
    for (int32_t i = 0; i < recipe->layer_count; i++) {
        const SoundLayer *layer = &recipe->layers[i];
        const Note *last = &layer->notes[layer->note_count - 1];
        const float pattern = (float)layer->beat_count * recipe->beat;
        const float end =
            layer->start + (float)(last->beat + last->held) * recipe->beat + layer->length;
        duration = fmaxf(duration, recipe->loops ? pattern : end);
    }
    return duration;
}

float curve_at(const Curve *curve, float share) {
    const float place = share * (float)(curve->count - 1);
    const int32_t index = (int32_t)place;
    if (index >= curve->count - 1) {
        return curve->points[curve->count - 1];
    }
    const float from = curve->points[index];
    return from * powf(curve->points[index + 1] / from, place - (float)index);
}
