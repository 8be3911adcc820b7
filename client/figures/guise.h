// What a tee's auras do to its picture this frame. Private to this folder.
#pragma once

#include "figures/particle.h"

enum { GUISE_MAX_AURAS = AURA_MODERATOR + 3 }; // the honours, and one of each other group

typedef struct {
    Flurry flurries[GUISE_MAX_AURAS]; // in the order of drawing, and not yet placed
    int32_t count;
    float opacity, details; // what the fades leave of the body, and of the rest
    Colour dye;             // mixed into the parts' colours, by lasting auras
    Colour wash;            // painted over everything, by a brief one
    Face face;
} Guise;

Guise guise_of(const Figures *figures, const TeeAnimator *animator);

// `place` takes units around the middle of the body to pixels.
void guise_draw(Figures *figures, const Guise *guise, Transform place, Colour colour, Side side);
