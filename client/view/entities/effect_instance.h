// Draws an effect at a given age, without a particle system.
#pragma once

#include "client/view/entities/effect.h"
#include "client/view/entities/skin.h"

// It keeps no particles, so it can be drawn in any order and at any age.
typedef struct {
    const Effect *effect;
    Transform transform; // takes units around it to pixels
    float age;           // seconds
    bool loops;          // a stream, and not a burst
    uint32_t seed;
    float angle;   // of its direction, from up
    Vec2 velocity; // which leaves behind the particles that do not follow
    Colour colour; // for emitters that are tinted
    float opacity;
} EffectInstance;

typedef enum { EFFECT_LAYER_BEHIND, EFFECT_LAYER_IN_FRONT } EffectLayer;

void effect_instance_draw(const EntityArt *art, const EffectInstance *instance, EffectLayer layer);

// The skin's own effect, or else the shipped one. `skin` may be NULL. They last as long as the art.
const Effect *effect_of_kind(const EntityArt *art, const TeeSkin *skin, EffectKind kind);
const Effect *effect_of_aura(const EntityArt *art, const TeeSkin *skin, Aura aura);
