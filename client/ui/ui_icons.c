#include "client/ui/ui_icons.h"

#include "client/platform/graphics/shapes.h"

// In a square from -1 to 1.
typedef struct {
    Canvas *canvas;
    Transform place;
    Colour colour;
    UiIcon icon;
} Brush;

static void stroke(const Brush *brush, Vec2 from, Vec2 to, float width) {
    shape_line(brush->canvas, transform_apply(brush->place, from),
               transform_apply(brush->place, to), width * brush->place.right.x, brush->colour);
}

static void bend(const Brush *brush, Vec2 from, Vec2 corner, Vec2 to) {
    stroke(brush, from, corner, 0.38F);
    stroke(brush, corner, to, 0.38F);
}

static void draw_star(const Brush *brush) {
    for (int32_t i = 0; i < 5; i++) {
        const float angle = FULL_TURN * ((float)i / 5 - 0.25F);
        stroke(brush, vec2_scale(vec2_from_angle(angle), 0.88F),
               vec2_scale(vec2_from_angle(angle + 0.4F * FULL_TURN), 0.88F), 0.3F);
    }
    stroke(brush, (Vec2){0, -0.05F}, (Vec2){0, 0.05F}, 0.6F);
}

static void draw_lock(const Brush *brush) {
    const float half = brush->place.right.x;
    const Vec2 corner = transform_apply(brush->place, (Vec2){-0.8F, -0.2F});
    shape_arc(brush->canvas, transform_apply(brush->place, (Vec2){0, -0.35F}), 0.45F * half,
              0.28F * half, 0, FULL_TURN, brush->colour);
    shape_rounded_rect(brush->canvas, (Rect){corner.x, corner.y, 1.6F * half, 1.15F * half},
                       0.25F * half, brush->colour);
}

static void draw_icon(Canvas *canvas, const void *argument) {
    Brush brush = *(const Brush *)argument;
    brush.canvas = canvas;
    const UiIcon icon = brush.icon;
    const float way = icon == UI_ICON_LEFT ? -0.35F : 0.35F;
    switch (icon) {
    case UI_ICON_LEFT:
    case UI_ICON_RIGHT:
        bend(&brush, (Vec2){-way, -0.7F}, (Vec2){way, 0}, (Vec2){-way, 0.7F});
        break;
    case UI_ICON_CROSS:
        stroke(&brush, (Vec2){-0.6F, -0.6F}, (Vec2){0.6F, 0.6F}, 0.38F);
        stroke(&brush, (Vec2){0.6F, -0.6F}, (Vec2){-0.6F, 0.6F}, 0.38F);
        break;
    case UI_ICON_TICK:
        bend(&brush, (Vec2){-0.7F, 0.05F}, (Vec2){-0.2F, 0.55F}, (Vec2){0.7F, -0.5F});
        break;
    case UI_ICON_PLAY:
        bend(&brush, (Vec2){-0.45F, -0.65F}, (Vec2){0.65F, 0}, (Vec2){-0.45F, 0.65F});
        stroke(&brush, (Vec2){-0.45F, -0.65F}, (Vec2){-0.45F, 0.65F}, 0.38F);
        stroke(&brush, (Vec2){-0.2F, 0}, (Vec2){0, 0}, 0.8F);
        break;
    case UI_ICON_PAUSE:
        stroke(&brush, (Vec2){-0.42F, -0.6F}, (Vec2){-0.42F, 0.6F}, 0.5F);
        stroke(&brush, (Vec2){0.42F, -0.6F}, (Vec2){0.42F, 0.6F}, 0.5F);
        break;
    case UI_ICON_STAR:
        draw_star(&brush);
        break;
    case UI_ICON_LOCK:
        draw_lock(&brush);
        break;
    }
}

void painter_ui_icon(const UiPainter *painter, UiIcon icon, Vec2 centre, float size,
                     Colour colour) {
    const Brush brush = {NULL,
                         transform_at(painter_to_pixel(painter, centre), size * painter->unit / 2),
                         colour, icon};
    painter_callback(painter, draw_icon, &brush, sizeof brush);
}
