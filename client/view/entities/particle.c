#include "client/view/entities/particle.h"

#include "client/view/entities/entity_art_internal.h"

#define PARTICLE_SIDE 32.0F // of each shape's image

static float random_in(Random *random, FloatRange range) {
    return (float)random_real(random, (double)range.low, (double)range.high);
}

Particle particle_spawn(const Emitter *emitter, Random *random, float direction,
                        float burst_fraction, Colour colour) {
    const float degrees = emitter->fan
                              ? lerp(emitter->angle.low, emitter->angle.high, burst_fraction)
                              : random_in(random, emitter->angle);
    Particle particle = {.emitter = emitter,
                         .heading = direction + degrees * DEGREE,
                         .tint = emitter->tinted && colour.alpha != 0 ? colour : COLOUR_WHITE};
    particle.centre.x = random_in(random, emitter->x);
    particle.centre.y = random_in(random, emitter->y);
    particle.radius = random_in(random, emitter->radius);
    particle.speed = random_in(random, emitter->speed);
    particle.life = random_in(random, emitter->life);
    particle.size = random_in(random, emitter->size);
    particle.spin = random_in(random, emitter->spin) * DEGREE;
    return particle;
}

static Vec2 outward_direction(const Particle *particle) {
    const Emitter *emitter = particle->emitter;
    const Vec2 on_circle =
        vec2_from_angle(particle->heading + emitter->orbit * DEGREE * particle->age);
    return (Vec2){on_circle.x, on_circle.y * emitter->flatten};
}

// Drag and gravity are integrated analytically, so that the path is the same at any frame rate.
static Transform current_transform(const Particle *particle, const EnvelopeKey *now,
                                   Transform origin) {
    const Emitter *emitter = particle->emitter;
    const float age = particle->age;
    const bool drags = emitter->drag > 0.01F;
    const float speed_factor = expf(-emitter->drag * age);
    const float speed_integral = drags ? (1 - speed_factor) / emitter->drag : age;
    const float gravity_integral = drags ? (age - speed_integral) / emitter->drag : age * age / 2;
    const Vec2 outward = outward_direction(particle);
    Vec2 position = vec2_add_scaled(vec2_add(particle->centre, now->offset), outward,
                                    particle->radius + particle->speed * speed_integral);
    position.y += emitter->gravity * gravity_integral;
    Vec2 velocity = vec2_scale(outward, particle->speed * speed_factor);
    velocity.y += emitter->gravity * speed_integral;
    const float angle = emitter->aligned
                            ? vec2_angle(velocity)
                            : (emitter->upright ? 0 : particle->heading) + particle->spin * age;
    return transform_rotate(transform_translate(origin, position), angle + now->angle * DEGREE);
}

static Colour multiply(Colour a, Colour b) {
    return (Colour){(uint8_t)(a.red * b.red / 255), (uint8_t)(a.green * b.green / 255),
                    (uint8_t)(a.blue * b.blue / 255), (uint8_t)(a.alpha * b.alpha / 255)};
}

void particle_draw(const EntityArt *art, const Particle *particle, Transform origin) {
    const Emitter *emitter = particle->emitter;
    const EnvelopeKey now = envelope_at(&emitter->envelope, particle->age / particle->life);
    const float scale = particle->size * now.scale / PARTICLE_SIDE;
    for (int32_t copy = 0; copy <= emitter->mirrored; copy++) {
        const Transform transform =
            current_transform(particle, &now, transform_scale(origin, copy == 0 ? 1 : -1, 1));
        (emitter->outlined ? sprite_draw_outlined : sprite_draw)(
            art->sprites, art->particles[emitter->shape],
            transform_scale(transform, scale, scale * emitter->squash),
            multiply(now.colour, particle->tint));
    }
}

// A flattened orbit is a ring seen from above, whose far half passes behind.
bool particle_is_behind(const Particle *particle) {
    const Emitter *emitter = particle->emitter;
    const bool far =
        emitter->orbit != 0 && emitter->flatten < 1 && outward_direction(particle).y < 0;
    return emitter->behind || far;
}
