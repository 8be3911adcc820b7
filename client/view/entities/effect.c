#include "client/view/entities/effect.h"

#include "client/platform/graphics/json_colour.h"

enum { EFFECT_VERSION = 1 };

const char *const particle_shape_names[PARTICLE_SHAPE_COUNT] = {
    "disc",  "puff",         "blast",        "ring",   "star",    "sparkle",  "streak", "drop",
    "crown", "silver-medal", "bronze-medal", "heart",  "badge",   "shuriken", "ice",    "flake",
    "shard", "glow",         "rays",         "bubble", "chevron", "zed",      "flame",  "vein",
    "horn",  "bolt",         "skull",        "wing",   "halo",    "cup",      "soul"};

// A number, or [low, high].
static bool read_range(const cJSON *json, const char *key, float minimum, float maximum,
                       FloatRange *range, Error *error) {
    const cJSON *item = json_get(json, key);
    if (item == NULL) {
        return true;
    }
    const bool pair = cJSON_IsArray(item) && cJSON_GetArraySize(item) == 2;
    const double low = json_as_number(pair ? item->child : item);
    const double high = json_as_number(pair ? item->child->next : item);
    // Written so that NaN, which stands for any other type, fails.
    if (!(low >= (double)minimum && low <= high && high <= (double)maximum)) {
        return FAIL(error, "\"%s\" must be a number or [low, high], from %g to %g", key,
                    (double)minimum, (double)maximum);
    }
    *range = (FloatRange){(float)low, (float)high};
    return true;
}

static bool read_envelope(const cJSON *json, LifeEnvelope *envelope, Error *error) {
    const cJSON *keys = NULL;
    if (!json_field_array(json, "envelope", ENVELOPE_MAX_KEYS, &keys, error)) {
        return false;
    }
    // Whatever a key leaves out, it keeps from the one before.
    EnvelopeKey key = {.scale = 1, .colour = COLOUR_WHITE};
    const cJSON *item = NULL;
    cJSON_ArrayForEach (item, keys) {
        if (!json_field_number(item, "time", key.time, 1, &key.time, error) ||
            !json_field_number(item, "scale", 0, 4, &key.scale, error) ||
            !json_field_number(item, "x", -200, 200, &key.offset.x, error) ||
            !json_field_number(item, "y", -200, 200, &key.offset.y, error) ||
            !json_field_number(item, "angle", -720, 720, &key.angle, error) ||
            !json_field_colour(item, "colour", &key.colour, error)) {
            return FAIL_IN(error, "envelope[%d]", envelope->count);
        }
        envelope->keys[envelope->count++] = key;
    }
    return true;
}

static bool read_emitter(const cJSON *json, Emitter *emitter, Error *error) {
    *emitter = (Emitter){.count = 1,
                         .life = {0.5F, 0.5F},
                         .size = {16, 16},
                         .angle = {-180, 180},
                         .flatten = 1,
                         .squash = 1};
    return json_field_choice(json, "shape", particle_shape_names, PARTICLE_SHAPE_COUNT,
                             &emitter->shape, error) &&
           json_field_number(json, "count", 0, EMITTER_MAX_COUNT, &emitter->count, error) &&
           read_range(json, "life", 0.03125F, 5, &emitter->life, error) &&
           read_range(json, "size", 1, 300, &emitter->size, error) &&
           read_range(json, "speed", -3000, 3000, &emitter->speed, error) &&
           read_range(json, "radius", 0, 200, &emitter->radius, error) &&
           read_range(json, "angle", -360, 360, &emitter->angle, error) &&
           read_range(json, "spin", -3600, 3600, &emitter->spin, error) &&
           json_field_number(json, "gravity", -5000, 5000, &emitter->gravity, error) &&
           json_field_number(json, "drag", 0, 50, &emitter->drag, error) &&
           read_range(json, "x", -200, 200, &emitter->x, error) &&
           read_range(json, "y", -200, 200, &emitter->y, error) &&
           json_field_number(json, "orbit", -3600, 3600, &emitter->orbit, error) &&
           json_field_number(json, "flatten", 0, 1, &emitter->flatten, error) &&
           json_field_number(json, "squash", 0, 1, &emitter->squash, error) &&
           json_field_number(json, "follow", 0, 1, &emitter->follow, error) &&
           json_field_bool(json, "behind", &emitter->behind, error) &&
           json_field_bool(json, "upright", &emitter->upright, error) &&
           json_field_bool(json, "mirrored", &emitter->mirrored, error) &&
           json_field_bool(json, "fan", &emitter->fan, error) &&
           json_field_bool(json, "aligned", &emitter->aligned, error) &&
           json_field_bool(json, "outlined", &emitter->outlined, error) &&
           json_field_bool(json, "tinted", &emitter->tinted, error) &&
           read_envelope(json, &emitter->envelope, error);
}

static bool read_tint(const cJSON *json, const char *key, TintAnimation *tint, Error *error) {
    const cJSON *item = json_get(json, key);
    return (json_field_number(item, "duration", 0, 30, &tint->duration, error) &&
            read_envelope(item, &tint->envelope, error)) ||
           FAIL_IN(error, "%s", key);
}

static bool read_aura_fields(const cJSON *json, Effect *effect, Error *error) {
    static const char *const faces[FACE_COUNT] = {"normal", "blink", "pain",
                                                  "happy",  "angry", "surprised"};
    return read_tint(json, "tint", &effect->tint, error) &&
           read_tint(json, "rim", &effect->rim, error) &&
           json_field_number(json, "fade", 0, 1, &effect->fade, error) &&
           json_field_number(json, "detail_fade", 0, 1, &effect->detail_fade, error) &&
           json_field_choice(json, "face", faces, FACE_COUNT, &effect->face, error);
}

static bool read_effect(const cJSON *json, Effect *effect, Error *error) {
    const cJSON *emitters = NULL;
    if (!read_aura_fields(json, effect, error) ||
        !json_field_array(json, "emitters", EFFECT_MAX_EMITTERS, &emitters, error)) {
        return false;
    }
    effect->duration = fmaxf(effect->tint.duration, effect->rim.duration);
    const cJSON *item = NULL;
    cJSON_ArrayForEach (item, emitters) {
        if (!read_emitter(item, &effect->emitters[effect->emitter_count], error)) {
            return FAIL_IN(error, "emitters[%d]", effect->emitter_count);
        }
        effect->duration =
            fmaxf(effect->duration, effect->emitters[effect->emitter_count++].life.high);
    }
    return true;
}

bool effect_read(Effect *effect, const cJSON *json, Error *error) {
    *effect = (Effect){0};
    const bool read =
        json_fields_check_version(json, EFFECT_VERSION, error) && read_effect(json, effect, error);
    if (!read) {
        *effect = (Effect){0};
    }
    return read;
}

bool effect_load(Effect *effect, const char *path, Error *error) {
    *effect = (Effect){0};
    cJSON *json = json_fields_load(path, EFFECT_VERSION, error);
    if (json == NULL) {
        return false;
    }
    const bool read = effect_read(effect, json, error);
    cJSON_Delete(json);
    return read || FAIL_IN(error, "%s", path);
}

EnvelopeKey envelope_at(const LifeEnvelope *envelope, float time) {
    if (envelope->count == 0) {
        return (EnvelopeKey){.time = time, .scale = 1, .colour = COLOUR_WHITE};
    }
    int32_t next = 0;
    while (next < envelope->count - 1 && envelope->keys[next].time <= time) {
        next++;
    }
    const EnvelopeKey *from = &envelope->keys[MAX(next - 1, 0)];
    const EnvelopeKey *to = &envelope->keys[next];
    const float span = to->time - from->time;
    const float t = span > 0 ? saturate((time - from->time) / span) : 1;
    return (EnvelopeKey){time, lerp(from->scale, to->scale, t),
                         colour_mix(from->colour, to->colour, t),
                         vec2_lerp(from->offset, to->offset, t), lerp(from->angle, to->angle, t)};
}

EnvelopeKey tint_animation_at(const TintAnimation *tint, float age, bool loops) {
    const bool shows = loops ? tint->duration > 0 : age < tint->duration;
    return shows ? envelope_at(&tint->envelope, fraction(age / tint->duration)) : (EnvelopeKey){0};
}

const char *effect_name(EffectKind kind) {
    static const char *const names[EFFECT_COUNT] = {
        "explosion", "damage",       "death",         "spawn",       "air-jump", "landing",
        "skid",      "bullet-trail", "grenade-trail", "ninja-trail", "impact",   "hammer-hit",
        "pickup",    "line",         "finish",        "teleport",    "jetpack",  "live-freeze"};
    return names[kind];
}
