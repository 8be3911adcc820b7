// What a tee's auras do to its picture this frame. Private to this folder.
#pragma once

#include "client/view/entities/effect_instance.h"

enum { AURA_STYLE_MAX_EFFECTS = AURA_MODERATOR + 3 }; // the honours, and one of each other group

typedef struct {
    EffectInstance effects[AURA_STYLE_MAX_EFFECTS]; // in the order of drawing, and not yet placed
    int32_t count;
    float opacity, detail_opacity; // what the fades leave of the body, and of the rest
    Colour part_tint;              // mixed into the parts' colours, by lasting auras
    Colour overlay;                // painted over everything, by a brief one
    Face face;
} AuraStyle;

AuraStyle aura_style_of(const EntityArt *entity_art, const TeeAnimator *animator);

// `place` takes units around the middle of the body to pixels.
void aura_style_draw(const EntityArt *entity_art, const AuraStyle *aura_style, Transform place,
                     Colour colour, EffectLayer side);
