// The particles that are in the air. They are only for show, and pass through walls.
#pragma once

#include "figures/effect.h"
#include "figures/figures.h"

// Beyond this, new particles are left out.
enum { PARTICLES_MAX = 4096 };

typedef struct Particles Particles;

// Every field but the position may be left zero.
typedef struct {
    Vec2 position;
    Vec2 direction; // of any length; zero means up
    Colour colour;  // for emitters that are tinted; zero means white
    float amount;   // multiplies the number of particles; zero means 1
} Burst;

// The particles refer to the effects of the Figures that emitted them, so destroy them first.
Particles *particles_create(uint32_t seed);
void particles_destroy(Particles *particles);

void particles_burst(Particles *particles, const Figures *figures, EffectKind kind, Burst burst);

// A brief aura's particles, for when there is no tee left to wear it.
void particles_burst_aura(Particles *particles, const Figures *figures, Aura aura, Burst burst);

// Call each frame for something that went from `from` to `to` in the last `dt` seconds.
void particles_stream(Particles *particles, const Figures *figures, EffectKind kind, Vec2 from,
                      Vec2 to, float dt);

void particles_update(Particles *particles, float dt);
void particles_clear(Particles *particles);
int32_t particles_count(const Particles *particles);

// Oldest first, and within a burst in the order of the effect's emitters.
void particles_draw(const Particles *particles, Figures *figures, const Camera *camera);
