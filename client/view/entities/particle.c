#include "client/view/entities/particle.h"

#define PARTICLE_SIDE 32.0F // of each shape's picture
#define UP (-HALF_TURN / 2)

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
static EffectLayer side_of(const Particle *particle) {
    const Emitter *emitter = particle->emitter;
    const bool far = emitter->orbit != 0 && emitter->flatten < 1 && outward_of(particle).y < 0;
    return emitter->behind || far ? EFFECT_LAYER_BEHIND : EFFECT_LAYER_IN_FRONT;
}

// A stream is a fixed set of particles, which take turns to be born again.
static void draw_emitter(const EntityArt *entity_art, const EffectInstance *instance, int32_t index,
                         EffectLayer side) {
    const Emitter *emitter = &instance->effect->emitters[index];
    const float period = emitter->life.high;
    const int32_t count = round_to_int(emitter->count * (instance->loops ? period : 1));
    for (int32_t slot = 0; slot < count; slot++) {
        const float turns = instance->age / period + (float)slot / (float)count;
        const int32_t birth = instance->loops ? floor_to_int(turns) * count + slot : slot;
        const float age = instance->loops ? fraction(turns) * period : instance->age;
        // Each is born where the orbit has got to, so that a ring turns without a jump.
        const float turned = fmodf(emitter->orbit * (instance->age - age), 360) * DEGREE;
        Random random = {.seed =
                             hash_add(hash_add(instance->seed, (uint64_t)index), (uint64_t)birth)};
        Particle particle = particle_spawn(emitter, &random, UP + instance->angle + turned,
                                           ((float)slot + 0.5F) / (float)count, instance->colour);
        particle.age = age;
        particle.tint = colour_fade(particle.tint, instance->opacity);
        if (age < particle.life && side_of(&particle) == side) {
            const Vec2 lag = vec2_scale(instance->velocity, (emitter->follow - 1) * age);
            particle_draw(entity_art, &particle, transform_translate(instance->transform, lag));
        }
    }
}

void effect_instance_draw(const EntityArt *entity_art, const EffectInstance *instance,
                          EffectLayer side) {
    for (int32_t i = 0; i < instance->effect->emitter_count; i++) {
        draw_emitter(entity_art, instance, i, side);
    }
}
