// Anti-aliased shapes of one colour, in pixels.
#pragma once

#include "client/platform/graphics/canvas.h"

// Sharp, with its edges rounded to whole pixels.
void shape_rect(Canvas *canvas, Rect area, Colour colour);

void shape_rounded_rect(Canvas *canvas, Rect area, float radius, Colour colour);
void shape_circle(Canvas *canvas, Vec2 centre, float radius, Colour colour);

// With round ends.
void shape_line(Canvas *canvas, Vec2 from, Vec2 to, float width, Colour colour);

// A band centred on `radius`, clockwise between two angles. A full turn makes a ring.
void shape_arc(Canvas *canvas, Vec2 centre, float radius, float width, float from_angle,
               float to_angle, Colour colour);

// A border of `width` just inside `area`, which fades from `outer` to `inner`: a vignette.
void shape_vignette(Canvas *canvas, Rect area, float width, Colour outer, Colour inner);

// --- A rounded rectangle as points, for callers that make their own triangles

enum { MAX_CORNER_STEPS = 16, MAX_OUTLINE_POINTS = 4 * (MAX_CORNER_STEPS + 1) + 1 };

// The last point repeats the first. The colour fades out over the pixel between the two rings.
typedef struct {
    Vec2 middle, solid[MAX_OUTLINE_POINTS], faded[MAX_OUTLINE_POINTS];
    int32_t count;
} RoundedOutline;

// The nearest radius that the corners of `area` have room for.
float shape_fitting_radius(Rect area, float radius);

// Enough steps to a quarter turn for the chords to stay within a fifth of a pixel.
int32_t shape_corner_steps(float radius);

// The radius must fit.
void shape_rounded_outline(Rect area, float radius, int32_t steps, RoundedOutline *outline);
