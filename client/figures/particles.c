#include "figures/particles.h"

#include "base/hash.h"
#include "figures/library.h"

#define PARTICLE_SIDE 32.0F // of each shape's picture

typedef struct {
    const Emitter *emitter;
    Vec2 position, velocity;
    float age, life, size, angle, spin;
    Colour tint;
} Particle;

struct Particles {
    Random random;
    Particle items[PARTICLES_MAX];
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

static float pick(Particles *particles, Spread spread) {
    return (float)random_real(&particles->random, (double)spread.low, (double)spread.high);
}

// A fraction becomes the chance of one more, so that a stream's rate holds at any frame rate.
static int32_t pick_count(Particles *particles, float expected) {
    const float room = (float)(PARTICLES_MAX - particles->count);
    return floor_to_int(fminf(expected + pick(particles, (Spread){0, 0.9999F}), room));
}

static float heading_of(Vec2 direction) {
    return direction.x == 0 && direction.y == 0 ? -HALF_TURN / 2 : vec2_angle(direction);
}

// `share` is the particle's place in its burst, from 0 to 1.
static void emit(Particles *particles, const Emitter *emitter, const Burst *burst, float share) {
    const float turn = emitter->fan ? lerp(emitter->angle.low, emitter->angle.high, share)
                                    : pick(particles, emitter->angle);
    const float heading = heading_of(burst->direction) + turn * DEGREE;
    const Vec2 outward = vec2_from_angle(heading);
    Particle *particle = &particles->items[particles->count++];
    *particle = (Particle){.emitter = emitter,
                           .angle = heading,
                           .tint = emitter->tinted && burst->colour.alpha != 0 ? burst->colour
                                                                               : COLOUR_WHITE};
    particle->position =
        vec2_add_scaled(burst->position, outward, pick(particles, emitter->radius));
    particle->velocity = vec2_scale(outward, pick(particles, emitter->speed));
    particle->life = pick(particles, emitter->life);
    particle->size = pick(particles, emitter->size);
    particle->spin = pick(particles, emitter->spin) * DEGREE;
}

void particles_burst(Particles *particles, const Figures *figures, EffectKind kind, Burst burst) {
    const Effect *effect = &figures->effects[kind];
    for (int32_t i = 0; i < effect->emitter_count; i++) {
        const Emitter *emitter = &effect->emitters[i];
        const int32_t count =
            pick_count(particles, emitter->count * (burst.amount > 0 ? burst.amount : 1));
        for (int32_t n = 0; n < count; n++) {
            emit(particles, emitter, &burst, ((float)n + 0.5F) / (float)count);
        }
    }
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

// Drag is integrated exactly, so that smoke is thrown as far at 20 frames a second as at 240.
static void move(Particle *particle, float dt) {
    const Emitter *emitter = particle->emitter;
    const float kept = expf(-emitter->drag * dt);
    const float travel_time = emitter->drag > 0.01F ? (1 - kept) / emitter->drag : dt;
    particle->velocity.y += emitter->gravity * dt / 2;
    particle->position = vec2_add_scaled(particle->position, particle->velocity, travel_time);
    particle->velocity = vec2_scale(particle->velocity, kept);
    particle->velocity.y += emitter->gravity * dt / 2;
    particle->angle =
        emitter->aligned ? vec2_angle(particle->velocity) : particle->angle + particle->spin * dt;
    particle->age += dt;
}

void particles_update(Particles *particles, float dt) {
    int32_t kept = 0;
    for (int32_t i = 0; i < particles->count; i++) {
        Particle *particle = &particles->items[i];
        move(particle, dt);
        if (particle->age < particle->life) {
            particles->items[kept++] = *particle;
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

static Colour multiply(Colour a, Colour b) {
    return (Colour){(uint8_t)(a.red * b.red / 255), (uint8_t)(a.green * b.green / 255),
                    (uint8_t)(a.blue * b.blue / 255), (uint8_t)(a.alpha * b.alpha / 255)};
}

void particles_draw(const Particles *particles, Figures *figures, const Camera *camera) {
    for (int32_t i = 0; i < particles->count; i++) {
        const Particle *particle = &particles->items[i];
        const Emitter *emitter = particle->emitter;
        const EnvelopeKey now = envelope_at(&emitter->envelope, particle->age / particle->life);
        if (!in_sight(camera, particle->position, particle->size * now.scale)) {
            continue;
        }
        const float scale = particle->size * now.scale / PARTICLE_SIDE;
        const Transform place = transform_stretch(
            transform_turn(camera_transform(camera, particle->position), particle->angle), scale,
            scale);
        (emitter->outlined ? sprite_draw_outlined
                           : sprite_draw)(figures->sprites, figures->particles[emitter->shape],
                                          place, multiply(now.colour, particle->tint));
    }
}
