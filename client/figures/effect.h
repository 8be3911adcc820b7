// Effects, from .eff files: particle emitters, and a wash of colour over a tee. docs/skins.md
// describes the format.
#pragma once

#include "base/error.h"
#include "graphics/colour.h"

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
    EFFECT_COUNT
} EffectKind;

typedef enum {
    PARTICLE_DISC,
    PARTICLE_PUFF,
    PARTICLE_BLAST,
    PARTICLE_RING,
    PARTICLE_STAR,
    PARTICLE_SPARKLE,
    PARTICLE_STREAK,
    PARTICLE_DROP,
    PARTICLE_SHAPE_COUNT
} ParticleShape;

enum { EFFECT_MAX_EMITTERS = 8, ENVELOPE_MAX_KEYS = 8, EMITTER_MAX_COUNT = 200 };

// Each particle draws its own value from between the two.
typedef struct {
    float low, high;
} Spread;

typedef struct {
    float time; // a share of the life
    float scale;
    Colour colour;
} EnvelopeKey;

typedef struct {
    EnvelopeKey keys[ENVELOPE_MAX_KEYS];
    int32_t count;
} LifeEnvelope;

typedef struct {
    int32_t shape; // a ParticleShape
    float count;   // per burst, or per second of a stream
    Spread life, size, speed, radius, angle, spin;
    float gravity, drag;
    bool fan;      // evenly spaced over `angle`, instead of at random
    bool aligned;  // points the way it flies
    bool outlined; // in ink
    bool tinted;   // takes the colour given with the burst
    LifeEnvelope envelope;
} Emitter;

// A zeroed effect shows nothing.
typedef struct {
    Emitter emitters[EFFECT_MAX_EMITTERS];
    int32_t emitter_count;
    float wash_duration;
    LifeEnvelope wash;
} Effect;

// On failure the effect is zeroed, and the error names the file and the field.
bool effect_load(Effect *effect, const char *path, Error *error);

// The colour over a tee, `age` seconds in. It is transparent once the wash is over.
Colour effect_wash(const Effect *effect, float age);

// With no keys, it is white and full size throughout.
EnvelopeKey envelope_at(const LifeEnvelope *envelope, float time);

// The files' names, less their endings.
const char *effect_name(EffectKind kind);
extern const char *const particle_shape_names[PARTICLE_SHAPE_COUNT];
