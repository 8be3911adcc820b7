#include "client/view/hud/hud_shapes.h"

#include "client/platform/graphics/shapes.h"

typedef struct {
    Vec2 centre;
    float radius, width, from_angle, to_angle;
    Colour colour;
} HudArc;

typedef struct {
    Rect area;
    float width;
    Colour outer, inner;
} HudVignette;

static void draw_circle(Canvas *canvas, const void *argument) {
    const HudArc *circle = argument;
    shape_circle(canvas, circle->centre, circle->radius, circle->colour);
}

void hud_circle(const UiPainter *painter, Vec2 centre, float radius, Colour colour) {
    const HudArc circle = {painter_to_pixel(painter, centre), radius * painter->unit,
                           .colour = colour};
    painter_callback(painter, draw_circle, &circle, sizeof circle);
}

static void draw_arc(Canvas *canvas, const void *argument) {
    const HudArc *arc = argument;
    shape_arc(canvas, arc->centre, arc->radius, arc->width, arc->from_angle, arc->to_angle,
              arc->colour);
}

void hud_arc(const UiPainter *painter, Vec2 centre, float radius, float width, float from_angle,
             float to_angle, Colour colour) {
    const HudArc arc = {.centre = painter_to_pixel(painter, centre),
                        .radius = radius * painter->unit,
                        .width = width * painter->unit,
                        .from_angle = from_angle,
                        .to_angle = to_angle,
                        .colour = colour};
    painter_callback(painter, draw_arc, &arc, sizeof arc);
}

static void draw_triangle(Canvas *canvas, const void *argument) {
    const Vertex *corners = argument;
    canvas_triangle(canvas, (FillStyle){0}, corners[0], corners[1], corners[2]);
}

void hud_triangle(const UiPainter *painter, Vec2 a, Vec2 b, Vec2 c, Colour colour) {
    const Vertex corners[] = {{painter_to_pixel(painter, a), .colour = colour},
                              {painter_to_pixel(painter, b), .colour = colour},
                              {painter_to_pixel(painter, c), .colour = colour}};
    painter_callback(painter, draw_triangle, corners, sizeof corners);
}

static void draw_vignette(Canvas *canvas, const void *argument) {
    const HudVignette *vignette = argument;
    shape_vignette(canvas, vignette->area, vignette->width, vignette->outer, vignette->inner);
}

void hud_vignette(const UiPainter *painter, Rect area, float width, Colour outer, Colour inner) {
    const HudVignette vignette = {painter_to_pixels(painter, area), width * painter->unit, outer,
                                  inner};
    painter_callback(painter, draw_vignette, &vignette, sizeof vignette);
}
