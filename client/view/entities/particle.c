#include "client/view/entities/particle.h"

#include "client/view/entities/entity_art_internal.h"

#define PARTICLE_SIDE 32.0F // of each shape's picture

static float pick(Random *random, FloatRange spread) {
    return (float)random_real(random, (double)spread.low, (double)spread.high);
}

Particle particle_spawn(const Emitter *emitter, Random *random, float toward, float share,
                        Colour colour) {
    const float turn = emitter->fan ? lerp(emitter->angle.low, emitter->angle.high, share)
                                    : pick(random, emitter->angle);
    Particle particle = {.emitter = emitter,
                         .heading = toward + turn * DEGREE,
                         .tint = emitter->tinted && colour.alpha != 0 ? colour : COLOUR_WHITE};
    particle.centre.x = pick(random, emitter->x);
    particle.centre.y = pick(random, emitter->y);
    particle.radius = pick(random, emitter->radius);
    particle.speed = pick(random, emitter->speed);
    particle.life = pick(random, emitter->life);
    particle.size = pick(random, emitter->size);
    particle.spin = pick(random, emitter->spin) * DEGREE;
    return particle;
}

static Vec2 outward_of(const Particle *particle) {
    const Emitter *emitter = particle->emitter;
    const Vec2 round = vec2_from_angle(particle->heading + emitter->orbit * DEGREE * particle->age);
    return (Vec2){round.x, round.y * emitter->flatten};
}

// Drag and gravity are integrated exactly, so that smoke is thrown as far at any frame rate.
static Transform flight_of(const Particle *particle, const EnvelopeKey *now, Transform origin) {
    const Emitter *emitter = particle->emitter;
    const float age = particle->age;
    const bool drags = emitter->drag > 0.01F;
    const float kept = expf(-emitter->drag * age);
    const float coasted = drags ? (1 - kept) / emitter->drag : age;
    const float fallen = drags ? (age - coasted) / emitter->drag : age * age / 2;
    const Vec2 outward = outward_of(particle);
    Vec2 position = vec2_add_scaled(vec2_add(particle->centre, now->offset), outward,
                                    particle->radius + particle->speed * coasted);
    position.y += emitter->gravity * fallen;
    Vec2 velocity = vec2_scale(outward, particle->speed * kept);
    velocity.y += emitter->gravity * coasted;
    const float angle = emitter->aligned
                            ? vec2_angle(velocity)
                            : (emitter->upright ? 0 : particle->heading) + particle->spin * age;
    return transform_rotate(transform_translate(origin, position), angle + now->angle * DEGREE);
}

static Colour multiply(Colour a, Colour b) {
    return (Colour){(uint8_t)(a.red * b.red / 255), (uint8_t)(a.green * b.green / 255),
                    (uint8_t)(a.blue * b.blue / 255), (uint8_t)(a.alpha * b.alpha / 255)};
}

void particle_draw(const EntityArt *entity_art, const Particle *particle, Transform origin) {
    const Emitter *emitter = particle->emitter;
    const EnvelopeKey now = envelope_at(&emitter->envelope, particle->age / particle->life);
    const float scale = particle->size * now.scale / PARTICLE_SIDE;
    for (int32_t copy = 0; copy <= emitter->mirrored; copy++) {
        const Transform place =
            flight_of(particle, &now, transform_scale(origin, copy == 0 ? 1 : -1, 1));
        (emitter->outlined ? sprite_draw_outlined : sprite_draw)(
            entity_art->sprites, entity_art->particles[emitter->shape],
            transform_scale(place, scale, scale * emitter->squash),
            multiply(now.colour, particle->tint));
    }
}

// A flattened orbit is a ring seen from above, whose far half passes behind.
bool particle_is_behind(const Particle *particle) {
    const Emitter *emitter = particle->emitter;
    const bool far = emitter->orbit != 0 && emitter->flatten < 1 && outward_of(particle).y < 0;
    return emitter->behind || far;
}
