// The small pictures on race tiles, which share the sheet MATERIAL_GLYPHS.
#pragma once

#include "graphics/picture.h"

// In the sheet's order, row by row. A glyph that points does so to the right.
typedef enum {
    GLYPH_NONE,
    GLYPH_SNOWFLAKE,
    GLYPH_PADLOCK,
    GLYPH_OPEN_PADLOCK,
    GLYPH_FLAME,
    GLYPH_STOPWATCH,
    GLYPH_SWIRL,
    GLYPH_TARGET,
    GLYPH_PIN,
    GLYPH_RETURN,
    GLYPH_CHEVRONS,
    GLYPH_BARRIER,
    GLYPH_NO_ENTRY,
    GLYPH_ONE_TEE,
    GLYPH_TWO_TEES,
    GLYPH_ICE_BLOCK,
    GLYPH_MELTING_BLOCK,
    GLYPH_ZERO = 20, // and the other nine digits
} Glyph;

// The sheet, ready for sampling at `scale` pixels to a unit.
Image glyphs_rasterise(const Picture *sheet, float scale);

// `at` is in units from the glyph's centre; it reaches half a tile each way.
Colour glyph_sample(const Image *sheet, Glyph glyph, Vec2 at);

// Likewise for a number, centred, in digits 10 units high.
Colour glyph_sample_number(const Image *sheet, int32_t number, Vec2 at);
