#include "client/screens/route_editor/solid_rect.h"

#include "client/platform/graphics/shapes.h"

typedef struct {
    Rect area;
    Colour colour;
} SolidRect;

static void draw_solid_rect(Canvas *canvas, const void *argument) {
    const SolidRect *rect = argument;
    shape_rect(canvas, rect->area, rect->colour);
}

void paint_solid_rect(const UiPainter *painter, Rect area, Colour colour) {
    const SolidRect rect = {painter_to_pixels(painter, area), colour};
    painter_callback(painter, draw_solid_rect, &rect, sizeof rect);
}
