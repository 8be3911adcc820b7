#include "client/view/entities/effect_instance.h"

#include "client/view/entities/entity_art_internal.h"
#include "client/view/entities/particle.h"

#define UP (-HALF_TURN / 2)

// A looping effect is a fixed set of particles, which respawn in turn.
static void draw_emitter(const EntityArt *art, const EffectInstance *instance, int32_t index,
                         EffectLayer layer) {
    const Emitter *emitter = &instance->effect->emitters[index];
    const float period = emitter->life.high;
    const int32_t count = round_to_int(emitter->count * (instance->loops ? period : 1));
    for (int32_t slot = 0; slot < count; slot++) {
        const float cycles = instance->age / period + (float)slot / (float)count;
        const int32_t birth = instance->loops ? floor_to_int(cycles) * count + slot : slot;
        const float age = instance->loops ? fraction(cycles) * period : instance->age;
        // Each spawns at the orbit's current angle, so that a ring rotates without a jump.
        const float orbit_angle = fmodf(emitter->orbit * (instance->age - age), 360) * DEGREE;
        Random random = {.seed =
                             hash_add(hash_add(instance->seed, (uint64_t)index), (uint64_t)birth)};
        Particle particle = particle_spawn(emitter, &random, UP + instance->angle + orbit_angle,
                                           ((float)slot + 0.5F) / (float)count, instance->colour);
        particle.age = age;
        particle.tint = colour_fade(particle.tint, instance->opacity);
        if (age < particle.life &&
            particle_is_behind(&particle) == (layer == EFFECT_LAYER_BEHIND)) {
            const Vec2 lag = vec2_scale(instance->velocity, (emitter->follow - 1) * age);
            particle_draw(art, &particle, transform_translate(instance->transform, lag));
        }
    }
}

void effect_instance_draw(const EntityArt *art, const EffectInstance *instance, EffectLayer layer) {
    for (int32_t i = 0; i < instance->effect->emitter_count; i++) {
        draw_emitter(art, instance, i, layer);
    }
}

static const SkinEffects *effects_of(const EntityArt *art, const TeeSkin *skin) {
    return skin != NULL ? art->library.skins.items[skin->base].effects : NULL;
}

const Effect *effect_of_kind(const EntityArt *art, const TeeSkin *skin, EffectKind kind) {
    const SkinEffects *own = effects_of(art, skin);
    return own != NULL && own->effects[kind] != NULL ? own->effects[kind] : &art->effects[kind];
}

const Effect *effect_of_aura(const EntityArt *art, const TeeSkin *skin, Aura aura) {
    const SkinEffects *own = effects_of(art, skin);
    return own != NULL && own->auras[aura] != NULL ? own->auras[aura] : &art->auras[aura];
}
