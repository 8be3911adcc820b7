// One particle, whose whole flight follows from its launch. Private to this folder.
#pragma once

#include "client/view/entities/entity_art_internal.h"
#include "shared/base/hash.h"

typedef struct {
    const Emitter *emitter;
    Vec2 centre; // of its emitter, in units
    float heading, radius, speed, spin, size;
    float age, life;
    Colour tint;
} Particle;

// `toward` is the effect's direction, and `share` the particle's place in its burst, from 0 to 1.
Particle particle_spawn(const Emitter *emitter, Random *random, float toward, float share,
                        Colour colour);

// `origin` takes units to pixels.
void particle_draw(const EntityArt *entity_art, const Particle *particle, Transform origin);

// An effect at one moment. It needs no memory, so it can be drawn in any order and at any age.
typedef struct {
    const Effect *effect;
    Transform transform; // takes units around it to pixels
    float age;           // seconds
    bool loops;          // a stream, and not a burst
    uint32_t seed;
    float angle;   // of its direction, from up
    Vec2 velocity; // which leaves behind the particles that do not follow
    Colour colour; // for emitters that are tinted
    float opacity;
} EffectInstance;

typedef enum { EFFECT_LAYER_BEHIND, EFFECT_LAYER_IN_FRONT } EffectLayer;

void effect_instance_draw(const EntityArt *entity_art, const EffectInstance *instance,
                          EffectLayer side);
