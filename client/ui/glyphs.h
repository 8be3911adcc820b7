// The menus' small signs, drawn from lines so that they need no font and are sharp at any scale.
#pragma once

#include "view/hud/pen.h"

typedef enum {
    GLYPH_LEFT,
    GLYPH_RIGHT,
    GLYPH_CROSS,
    GLYPH_TICK,
    GLYPH_STAR,
    GLYPH_LOCK,
    GLYPH_PLAY,
    GLYPH_PAUSE,
} Glyph;

// Fits a square of side `size`. Its strokes overlap, so the colour should be solid.
void glyph_draw(const Pen *pen, Glyph glyph, Vec2 centre, float size, Colour colour);
