// How a tee's auras change its appearance this frame. Private to this folder.
#pragma once

#include "client/view/entities/effect_instance.h"

enum {
    AURA_STYLE_MAX_EFFECTS = AURA_MODERATOR + 4
}; // the honours, one of each other group, and live freeze

typedef struct {
    EffectInstance
        effects[AURA_STYLE_MAX_EFFECTS]; // in the order of drawing, with no transform yet
    int32_t count;
    float opacity, detail_opacity; // of the body, and of the face, weapon and auras
    Colour part_tint;              // mixed into the parts' colours, by lasting auras
    Colour overlay;                // painted over everything, by a brief one
    Face face;
} AuraStyle;

AuraStyle aura_style_of(const EntityArt *art, const TeeSkin *skin, const TeeAnimator *animator);

// `transform` takes units around the middle of the body to pixels.
void aura_style_draw(const EntityArt *art, const AuraStyle *style, Transform transform,
                     Colour colour, EffectLayer layer);
