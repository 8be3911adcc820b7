#include "figures/guise.h"

static void wear(Guise *guise, const Effect *effect, const TeeAnimator *animator, bool lasting) {
    const float age = lasting ? animator->clock : animator->since_brief;
    const Colour tint = tint_at(&effect->tint, age, lasting).colour;
    if (lasting) {
        guise->dye = colour_over(tint, guise->dye);
    } else {
        guise->wash = tint;
    }
    guise->opacity *= 1 - effect->fade;
    guise->details *= 1 - effect->detail_fade;
    guise->face = effect->face != FACE_NORMAL ? (Face)effect->face : guise->face;
    guise->flurries[guise->count++] = (Flurry){.effect = effect,
                                               .age = age,
                                               .endless = lasting,
                                               .seed = lasting ? 0 : animator->brief_count,
                                               .velocity = animator->wake};
}

Guise guise_of(const Figures *figures, const TeeAnimator *animator) {
    Guise guise = {.opacity = 1 - animator->fade, .details = 1 - animator->fade};
    for (Aura aura = AURA_WINNER; aura_group(aura) != AURAS_BRIEF; aura++) {
        if (auras_have(animator->auras, aura)) {
            wear(&guise, &figures->auras[aura], animator, true);
        }
    }
    const Effect *brief = &figures->auras[animator->brief];
    if (animator->since_brief < brief->duration) {
        wear(&guise, brief, animator, false);
    }
    return guise;
}

void guise_draw(Figures *figures, const Guise *guise, Transform place, Colour colour, Side side) {
    for (int32_t i = 0; i < guise->count; i++) {
        Flurry flurry = guise->flurries[i];
        flurry.place = place;
        flurry.colour = colour;
        // A crown must not give away an invisible tee, but a hit does.
        flurry.opacity = flurry.effect->detail_fade > 0 || !flurry.endless ? 1 : guise->details;
        flurry_draw(figures, &flurry, side);
    }
}
