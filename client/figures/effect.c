#include "figures/effect.h"

#include "graphics/fields.h"

enum { EFFECT_VERSION = 1 };

const char *const particle_shape_names[PARTICLE_SHAPE_COUNT] = {
    "disc", "puff", "blast", "ring", "star", "sparkle", "streak", "drop"};

// A number, or [low, high].
static bool read_spread(const cJSON *json, const char *key, float least, float most, Spread *spread,
                        Error *error) {
    const cJSON *item = json_get(json, key);
    if (item == NULL) {
        return true;
    }
    const bool pair = cJSON_IsArray(item) && cJSON_GetArraySize(item) == 2;
    const double low = cJSON_GetNumberValue(pair ? item->child : item);
    const double high = cJSON_GetNumberValue(pair ? item->child->next : item);
    // Written so that NaN, which stands for any other type, fails.
    if (!(low >= (double)least && low <= high && high <= (double)most)) {
        return FAIL(error, "\"%s\" must be a number or [low, high], from %g to %g", key,
                    (double)least, (double)most);
    }
    *spread = (Spread){(float)low, (float)high};
    return true;
}

static bool read_envelope(const cJSON *json, LifeEnvelope *envelope, Error *error) {
    const cJSON *keys = NULL;
    if (!field_list(json, "envelope", ENVELOPE_MAX_KEYS, &keys, error)) {
        return false;
    }
    // Whatever a key leaves out, it keeps from the one before.
    EnvelopeKey key = {0, 1, COLOUR_WHITE};
    const cJSON *item = NULL;
    cJSON_ArrayForEach (item, keys) {
        if (!field_number(item, "time", key.time, 1, &key.time, error) ||
            !field_number(item, "scale", 0, 4, &key.scale, error) ||
            !field_colour(item, "colour", &key.colour, error)) {
            return FAIL_IN(error, "envelope[%d]", envelope->count);
        }
        envelope->keys[envelope->count++] = key;
    }
    return true;
}

static bool read_emitter(const cJSON *json, Emitter *emitter, Error *error) {
    *emitter = (Emitter){.count = 1, .life = {0.5F, 0.5F}, .size = {16, 16}, .angle = {-180, 180}};
    return field_choice(json, "shape", particle_shape_names, PARTICLE_SHAPE_COUNT, &emitter->shape,
                        error) &&
           field_number(json, "count", 0, EMITTER_MAX_COUNT, &emitter->count, error) &&
           read_spread(json, "life", 0.03125F, 5, &emitter->life, error) &&
           read_spread(json, "size", 1, 300, &emitter->size, error) &&
           read_spread(json, "speed", -3000, 3000, &emitter->speed, error) &&
           read_spread(json, "radius", 0, 200, &emitter->radius, error) &&
           read_spread(json, "angle", -360, 360, &emitter->angle, error) &&
           read_spread(json, "spin", -3600, 3600, &emitter->spin, error) &&
           field_number(json, "gravity", -5000, 5000, &emitter->gravity, error) &&
           field_number(json, "drag", 0, 50, &emitter->drag, error) &&
           field_flag(json, "fan", &emitter->fan, error) &&
           field_flag(json, "aligned", &emitter->aligned, error) &&
           field_flag(json, "outlined", &emitter->outlined, error) &&
           field_flag(json, "tinted", &emitter->tinted, error) &&
           read_envelope(json, &emitter->envelope, error);
}

static bool read_effect(const cJSON *json, Effect *effect, Error *error) {
    const cJSON *emitters = NULL;
    if (!field_list(json, "emitters", EFFECT_MAX_EMITTERS, &emitters, error)) {
        return false;
    }
    const cJSON *item = NULL;
    cJSON_ArrayForEach (item, emitters) {
        if (!read_emitter(item, &effect->emitters[effect->emitter_count], error)) {
            return FAIL_IN(error, "emitters[%d]", effect->emitter_count);
        }
        effect->emitter_count++;
    }
    const cJSON *tint = json_get(json, "tint");
    return (field_number(tint, "duration", 0, 30, &effect->wash_duration, error) &&
            read_envelope(tint, &effect->wash, error)) ||
           FAIL_IN(error, "tint");
}

bool effect_load(Effect *effect, const char *path, Error *error) {
    *effect = (Effect){0};
    cJSON *json = fields_load(path, EFFECT_VERSION, error);
    if (json == NULL) {
        return false;
    }
    const bool read = read_effect(json, effect, error);
    cJSON_Delete(json);
    if (!read) {
        *effect = (Effect){0};
    }
    return read || FAIL_IN(error, "%s", path);
}

EnvelopeKey envelope_at(const LifeEnvelope *envelope, float time) {
    if (envelope->count == 0) {
        return (EnvelopeKey){time, 1, COLOUR_WHITE};
    }
    int32_t next = 0;
    while (next < envelope->count - 1 && envelope->keys[next].time <= time) {
        next++;
    }
    const EnvelopeKey *from = &envelope->keys[MAX(next - 1, 0)];
    const EnvelopeKey *to = &envelope->keys[next];
    const float span = to->time - from->time;
    const float share = span > 0 ? saturate((time - from->time) / span) : 1;
    return (EnvelopeKey){time, lerp(from->scale, to->scale, share),
                         colour_mix(from->colour, to->colour, share)};
}

Colour effect_wash(const Effect *effect, float age) {
    return age < effect->wash_duration
               ? envelope_at(&effect->wash, age / effect->wash_duration).colour
               : (Colour){0};
}

const char *effect_name(EffectKind kind) {
    static const char *const names[EFFECT_COUNT] = {
        "explosion",    "damage",        "death",       "spawn",  "air-jump",   "landing", "skid",
        "bullet-trail", "grenade-trail", "ninja-trail", "impact", "hammer-hit", "pickup"};
    return names[kind];
}
