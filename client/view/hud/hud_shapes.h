// The shapes that the HUD needs beyond UiPainter's, as draw list commands. Measures are UI units,
// and otherwise as in shapes.h.
#pragma once

#include "client/ui/ui_painter.h"

void hud_circle(const UiPainter *painter, Vec2 centre, float radius, Colour colour);
void hud_arc(const UiPainter *painter, Vec2 centre, float radius, float width, float from_angle,
             float to_angle, Colour colour);
void hud_triangle(const UiPainter *painter, Vec2 a, Vec2 b, Vec2 c, Colour colour);
void hud_vignette(const UiPainter *painter, Rect area, float width, Colour outer, Colour inner);
