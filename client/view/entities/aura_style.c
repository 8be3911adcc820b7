#include "client/view/entities/aura_style.h"

static void add_aura(AuraStyle *style, const Effect *effect, const TeeAnimator *animator,
                     bool lasting) {
    const float age = lasting ? animator->clock : animator->since_brief;
    const Colour tint = tint_animation_at(&effect->tint, age, lasting).colour;
    if (lasting) {
        style->part_tint = colour_over(tint, style->part_tint);
    } else {
        style->overlay = tint;
    }
    style->opacity *= 1 - effect->fade;
    style->detail_opacity *= 1 - effect->detail_fade;
    style->face = effect->face != FACE_NORMAL ? (Face)effect->face : style->face;
    style->effects[style->count++] = (EffectInstance){.effect = effect,
                                                      .age = age,
                                                      .loops = lasting,
                                                      .seed = lasting ? 0 : animator->brief_count,
                                                      .velocity = animator->smoothed_velocity};
}

AuraStyle aura_style_of(const EntityArt *art, const TeeSkin *skin, const TeeAnimator *animator) {
    AuraStyle style = {.opacity = 1 - animator->fade, .detail_opacity = 1 - animator->fade};
    for (Aura aura = AURA_WINNER; aura_group(aura) != AURAS_BRIEF; aura++) {
        if (auras_have(animator->auras, aura)) {
            add_aura(&style, effect_of_aura(art, skin, aura), animator, true);
        }
    }
    if (animator->motion.live_frozen) {
        add_aura(&style, effect_of_kind(art, skin, EFFECT_LIVE_FREEZE), animator, true);
    }
    const Effect *brief = effect_of_aura(art, skin, animator->brief_aura);
    if (animator->since_brief < brief->duration) {
        add_aura(&style, brief, animator, false);
    }
    return style;
}

void aura_style_draw(const EntityArt *art, const AuraStyle *style, Transform transform,
                     Colour colour, EffectLayer layer) {
    for (int32_t i = 0; i < style->count; i++) {
        EffectInstance instance = style->effects[i];
        instance.transform = transform;
        instance.colour = colour;
        // A crown must not give away an invisible tee, but a hit does.
        instance.opacity =
            instance.effect->detail_fade > 0 || !instance.loops ? 1 : style->detail_opacity;
        effect_instance_draw(art, &instance, layer);
    }
}
