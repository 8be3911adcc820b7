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
