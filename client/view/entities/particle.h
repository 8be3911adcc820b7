// One particle. Its position is computed from its spawn values and its age. Private to this folder.
#pragma once

#include "client/view/entities/effect.h"
#include "client/view/entities/entity_art.h"
#include "shared/base/hash.h"

typedef struct {
    const Emitter *emitter;
    Vec2 centre; // of its emitter, in units
    float heading, radius, speed, spin, size;
    float age, life;
    Colour tint;
} Particle;

// `direction` is the effect's direction, and `burst_fraction` the particle's place in its burst,
// from 0 to 1.
Particle particle_spawn(const Emitter *emitter, Random *random, float direction,
                        float burst_fraction, Colour colour);

// `origin` takes units to pixels.
void particle_draw(const EntityArt *art, const Particle *particle, Transform origin);

// Whether it is drawn behind the tee that emits it.
bool particle_is_behind(const Particle *particle);
