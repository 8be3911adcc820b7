#include "client/view/entities/aura_style.h"

static void wear(AuraStyle *aura_style, const Effect *effect, const TeeAnimator *animator,
                 bool lasting) {
    const float age = lasting ? animator->clock : animator->since_brief;
    const Colour tint = tint_animation_at(&effect->tint, age, lasting).colour;
    if (lasting) {
        aura_style->part_tint = colour_over(tint, aura_style->part_tint);
    } else {
        aura_style->overlay = tint;
    }
    aura_style->opacity *= 1 - effect->fade;
    aura_style->detail_opacity *= 1 - effect->detail_fade;
    aura_style->face = effect->face != FACE_NORMAL ? (Face)effect->face : aura_style->face;
    aura_style->effects[aura_style->count++] =
        (EffectInstance){.effect = effect,
                         .age = age,
                         .loops = lasting,
                         .seed = lasting ? 0 : animator->brief_count,
                         .velocity = animator->smoothed_velocity};
}

AuraStyle aura_style_of(const EntityArt *entity_art, const TeeAnimator *animator) {
    AuraStyle aura_style = {.opacity = 1 - animator->fade, .detail_opacity = 1 - animator->fade};
    for (Aura aura = AURA_WINNER; aura_group(aura) != AURAS_BRIEF; aura++) {
        if (auras_have(animator->auras, aura)) {
            wear(&aura_style, effect_of_aura(entity_art, aura), animator, true);
        }
    }
    const Effect *brief = effect_of_aura(entity_art, animator->brief_aura);
    if (animator->since_brief < brief->duration) {
        wear(&aura_style, brief, animator, false);
    }
    return aura_style;
}

void aura_style_draw(const EntityArt *entity_art, const AuraStyle *aura_style, Transform place,
                     Colour colour, EffectLayer side) {
    for (int32_t i = 0; i < aura_style->count; i++) {
        EffectInstance instance = aura_style->effects[i];
        instance.transform = place;
        instance.colour = colour;
        // A crown must not give away an invisible tee, but a hit does.
        instance.opacity =
            instance.effect->detail_fade > 0 || !instance.loops ? 1 : aura_style->detail_opacity;
        effect_instance_draw(entity_art, &instance, side);
    }
}
