#include "figures/particles.h"

#include "figures/particle.h"

#define REACH 400.0F // units; particles born further than this out of sight are not drawn

typedef struct {
    Particle particle;
    Vec2 origin;
} Airborne;

struct Particles {
    Random random;
    Airborne items[PARTICLES_MAX];
    int32_t count;
};

Particles *particles_create(uint32_t seed) {
    Particles *particles = NEW(Particles);
    particles->random.seed = seed;
    return particles;
}

void particles_destroy(Particles *particles) {
    free(particles);
}

// A fraction becomes the chance of one more, so that a stream's rate holds at any frame rate.
static int32_t pick_count(Particles *particles, float expected) {
    const float room = (float)(PARTICLES_MAX - particles->count);
    return floor_to_int(fminf(expected + (float)random_real(&particles->random, 0, 0.9999), room));
}

static float heading_of(Vec2 direction) {
    return direction.x == 0 && direction.y == 0 ? -HALF_TURN / 2 : vec2_angle(direction);
}

// `share` is the particle's place in its burst, from 0 to 1.
static void emit(Particles *particles, const Emitter *emitter, const Burst *burst, float share) {
    particles->items[particles->count++] =
        (Airborne){particle_launch(emitter, &particles->random, heading_of(burst->direction), share,
                                   burst->colour),
                   burst->position};
}

static void set_off(Particles *particles, const Effect *effect, Burst burst) {
    for (int32_t i = 0; i < effect->emitter_count; i++) {
        const Emitter *emitter = &effect->emitters[i];
        const int32_t count =
            pick_count(particles, emitter->count * (burst.amount > 0 ? burst.amount : 1));
        for (int32_t n = 0; n < count; n++) {
            emit(particles, emitter, &burst, ((float)n + 0.5F) / (float)count);
        }
    }
}

void particles_burst(Particles *particles, const Figures *figures, EffectKind kind, Burst burst) {
    set_off(particles, &figures->effects[kind], burst);
}

void particles_burst_aura(Particles *particles, const Figures *figures, Aura aura, Burst burst) {
    set_off(particles, &figures->auras[aura], burst);
}

void particles_stream(Particles *particles, const Figures *figures, EffectKind kind, Vec2 from,
                      Vec2 to, float dt) {
    const Effect *effect = &figures->effects[kind];
    for (int32_t i = 0; i < effect->emitter_count; i++) {
        const Emitter *emitter = &effect->emitters[i];
        const int32_t count = pick_count(particles, emitter->count * dt);
        for (int32_t n = 0; n < count; n++) {
            const float share = ((float)n + 0.5F) / (float)count;
            const Burst burst = {.position = vec2_lerp(from, to, share),
                                 .direction = vec2_sub(to, from)};
            emit(particles, emitter, &burst, share);
        }
    }
}

void particles_update(Particles *particles, float dt) {
    int32_t kept = 0;
    for (int32_t i = 0; i < particles->count; i++) {
        Particle *particle = &particles->items[i].particle;
        particle->age += dt;
        if (particle->age < particle->life) {
            particles->items[kept++] = particles->items[i];
        }
    }
    particles->count = kept;
}

void particles_clear(Particles *particles) {
    particles->count = 0;
}

int32_t particles_count(const Particles *particles) {
    return particles->count;
}

void particles_draw(const Particles *particles, Figures *figures, const Camera *camera) {
    for (int32_t i = 0; i < particles->count; i++) {
        const Airborne *item = &particles->items[i];
        if (in_sight(camera, item->origin, REACH)) {
            particle_draw(figures, &item->particle, camera_transform(camera, item->origin));
        }
    }
}
