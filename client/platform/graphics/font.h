// One line of UTF-8 text in any script that the system has a font for, in pixels.
#pragma once

#include "client/platform/graphics/canvas.h"
#include "shared/base/error.h"

typedef struct Font Font;

typedef enum { ALIGN_LEFT, ALIGN_CENTRE, ALIGN_RIGHT } Align;

typedef struct {
    float size; // the em, in pixels; lines sit well about 1.25 of it apart
    Colour colour;
    Align align;
    bool outline;    // dark, which keeps it legible on any background
    float max_width; // if positive, longer text is cut and ends in an ellipsis
} TextStyle;

// The canvas is borrowed, and must outlive the font. Fails if the system has no font at all.
Font *font_create(Canvas *canvas, Error *error);
void font_destroy(Font *font);

typedef struct {
    int32_t max_size;          // in pixels; larger text is enlarged, and so blurred
    int32_t pixels_per_update; // of new glyphs. The others are blank until a later font_update
} FontLimits;

// For untrusted text: the same typefaces, with a glyph cache of its own that fills at a bounded
// rate. `base` must outlive it.
Font *font_create_limited(const Font *base, FontLimits limits);

// Call once a frame, before drawing: it empties the cache after a renderer reset. Glyphs are cached
// when first used.
void font_update(Font *font);

// `at` is the left end, middle or right end of the line, halfway up its capitals. Returns the
// width.
float font_draw(Font *font, const char *text, Vec2 at, TextStyle style);

// The width that font_draw would return.
float font_measure(Font *font, const char *text, TextStyle style);

// How many bytes from the start of `text` fit into `width`, for wrapping. It never splits a
// character.
size_t font_fit(Font *font, const char *text, TextStyle style, float width);
