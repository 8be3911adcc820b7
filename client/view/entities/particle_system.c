#include "client/view/entities/particle_system.h"

#include "client/view/entities/entity_art_internal.h"
#include "client/view/entities/particle.h"

#define CULL_MARGIN 400.0F // units; particles spawned further than this off screen are not drawn

typedef struct {
    Particle particle;
    Vec2 origin;
} LiveParticle;

struct ParticleSystem {
    Random random;
    LiveParticle items[PARTICLES_MAX];
    int32_t count;
};

ParticleSystem *particle_system_create(uint32_t seed) {
    ParticleSystem *particles = NEW(ParticleSystem);
    particles->random.seed = seed;
    return particles;
}

void particle_system_destroy(ParticleSystem *particles) {
    free(particles);
}

// A fraction becomes the chance of one more, so that a stream's rate holds at any frame rate.
static int32_t pick_count(ParticleSystem *particles, float expected) {
    const float free_slots = (float)(PARTICLES_MAX - particles->count);
    return floor_to_int(
        fminf(expected + (float)random_real(&particles->random, 0, 0.9999), free_slots));
}

static float heading_of(Vec2 direction) {
    return direction.x == 0 && direction.y == 0 ? -HALF_TURN / 2 : vec2_angle(direction);
}

// `burst_fraction` is the particle's position in its burst, from 0 to 1.
static void emit(ParticleSystem *particles, const Emitter *emitter, const ParticleBurst *burst,
                 float burst_fraction) {
    particles->items[particles->count++] =
        (LiveParticle){particle_spawn(emitter, &particles->random, heading_of(burst->direction),
                                      burst_fraction, burst->colour),
                       burst->position};
}

void particle_system_burst(ParticleSystem *particles, const Effect *effect, ParticleBurst burst) {
    for (int32_t i = 0; i < effect->emitter_count; i++) {
        const Emitter *emitter = &effect->emitters[i];
        const int32_t count =
            pick_count(particles, emitter->count * (burst.amount > 0 ? burst.amount : 1));
        for (int32_t n = 0; n < count; n++) {
            emit(particles, emitter, &burst, ((float)n + 0.5F) / (float)count);
        }
    }
}

void particle_system_stream(ParticleSystem *particles, const Effect *effect, Vec2 from, Vec2 to,
                            float dt) {
    for (int32_t i = 0; i < effect->emitter_count; i++) {
        const Emitter *emitter = &effect->emitters[i];
        const int32_t count = pick_count(particles, emitter->count * dt);
        for (int32_t n = 0; n < count; n++) {
            const float burst_fraction = ((float)n + 0.5F) / (float)count;
            const ParticleBurst burst = {.position = vec2_lerp(from, to, burst_fraction),
                                         .direction = vec2_sub(to, from)};
            emit(particles, emitter, &burst, burst_fraction);
        }
    }
}

void particle_system_update(ParticleSystem *particles, float dt) {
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

void particle_system_clear(ParticleSystem *particles) {
    particles->count = 0;
}

int32_t particle_system_count(const ParticleSystem *particles) {
    return particles->count;
}

void particle_system_draw(const ParticleSystem *particles, const EntityArt *art,
                          const Camera *camera) {
    for (int32_t i = 0; i < particles->count; i++) {
        const LiveParticle *item = &particles->items[i];
        if (is_on_screen(camera, item->origin, CULL_MARGIN)) {
            particle_draw(art, &item->particle, camera_transform(camera, item->origin));
        }
    }
}
