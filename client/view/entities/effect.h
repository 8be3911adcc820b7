// Effects, from .eff files: particle emitters, and what they do to a tee. docs/skins.md
// describes the format.
#pragma once

#include "client/platform/graphics/colour.h"
#include "client/view/entities/tee_animator.h"
#include "shared/base/error.h"
#include "shared/base/json.h"

typedef enum {
    EFFECT_EXPLOSION,
    EFFECT_DAMAGE, // give the points lost as the amount, and the shot's direction
    EFFECT_DEATH,  // give the victim's colour
    EFFECT_SPAWN,
    EFFECT_AIR_JUMP,      // at the feet
    EFFECT_LANDING,       // at the feet
    EFFECT_SKID,          // a stream, at the feet
    EFFECT_BULLET_TRAIL,  // a stream
    EFFECT_GRENADE_TRAIL, // a stream
    EFFECT_NINJA_TRAIL,   // a stream
    EFFECT_IMPACT,        // give the weapon's colour, and the direction away from the wall
    EFFECT_HAMMER_HIT,
    EFFECT_PICKUP, // give a colour
    EFFECT_LINE,   // of a race; give a colour
    EFFECT_FINISH,
    EFFECT_TELEPORT,
    EFFECT_JETPACK,     // a loop, from the muzzle
    EFFECT_LIVE_FREEZE, // a loop, worn like an aura
    EFFECT_COUNT
} EffectKind;

enum { PARTICLE_SHAPE_COUNT = 31 };

enum { EFFECT_MAX_EMITTERS = 8, ENVELOPE_MAX_KEYS = 8, EMITTER_MAX_COUNT = 200 };

// Each particle picks a random value in this range.
typedef struct {
    float low, high;
} FloatRange;

typedef struct {
    float time; // a fraction of the life
    float scale;
    Colour colour;
    Vec2 offset;
    float angle; // degrees
} EnvelopeKey;

typedef struct {
    EnvelopeKey keys[ENVELOPE_MAX_KEYS];
    int32_t count;
} LifeEnvelope;

typedef struct {
    int32_t shape; // an index into particle_shape_names
    float count;   // per burst, or per second of a stream
    FloatRange life, size, speed, radius, angle, spin, x, y;
    float gravity, drag;
    float orbit;   // degrees per second about the centre
    float flatten; // the height of its spread, as a fraction of the width
    float squash;  // the same of each particle
    float follow;  // the fraction of a tee's motion that its particles keep up with
    bool behind;   // the tee
    bool upright;  // not rotated to its heading
    bool mirrored; // drawn again, flipped about the centre
    bool fan;      // evenly spaced over `angle`, instead of at random
    bool aligned;  // points the way it flies
    bool outlined; // in the outline colour
    bool tinted;   // takes the colour given with the burst
    LifeEnvelope envelope;
} Emitter;

typedef struct {
    float duration; // seconds
    LifeEnvelope envelope;
} TintAnimation;

// A zeroed effect shows nothing.
typedef struct {
    Emitter emitters[EFFECT_MAX_EMITTERS];
    int32_t emitter_count;
    float duration; // seconds, when it is played once
    // The rest is for auras.
    TintAnimation tint, rim;
    float fade;        // of the body, from 0 to 1
    float detail_fade; // of the face, the weapon and other auras
    int32_t face;      // a Face; FACE_NORMAL leaves it alone
} Effect;

// On failure the effect is zeroed, and the error names the file and the field.
bool effect_load(Effect *effect, const char *path, Error *error);
bool effect_read(Effect *effect, const cJSON *json, Error *error);

// `age` seconds in. Unless it loops, it is transparent once it is over.
EnvelopeKey tint_animation_at(const TintAnimation *tint, float age, bool loops);

// With no keys, it is white and full size throughout.
EnvelopeKey envelope_at(const LifeEnvelope *envelope, float time);

// The files' names, without their extensions.
const char *effect_name(EffectKind kind);
extern const char *const particle_shape_names[PARTICLE_SHAPE_COUNT];
