// The live particles. They are cosmetic, and pass through walls.
#pragma once

#include "client/view/entities/effect_instance.h"

// Beyond this, new particles are left out.
enum { PARTICLES_MAX = 4096 };

typedef struct ParticleSystem ParticleSystem;

// Every field but the position may be left zero.
typedef struct {
    Vec2 position;
    Vec2 direction; // of any length; zero means up
    Colour colour;  // for emitters that are tinted; zero means white
    float amount;   // multiplies the number of particles; zero means 1
} ParticleBurst;

// The particles refer to the effects of the EntityArt that emitted them, so destroy them first.
ParticleSystem *particle_system_create(uint32_t seed);
void particle_system_destroy(ParticleSystem *particles);

void particle_system_burst(ParticleSystem *particles, const Effect *effect, ParticleBurst burst);

// Call each frame for something that went from `from` to `to` in the last `dt` seconds.
void particle_system_stream(ParticleSystem *particles, const Effect *effect, Vec2 from, Vec2 to,
                            float dt);

void particle_system_update(ParticleSystem *particles, float dt);
void particle_system_clear(ParticleSystem *particles);
int32_t particle_system_count(const ParticleSystem *particles);

// Oldest first, and within a burst in the order of the effect's emitters.
void particle_system_draw(const ParticleSystem *particles, const EntityArt *art,
                          const Camera *camera);
