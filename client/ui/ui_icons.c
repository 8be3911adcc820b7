#include "client/ui/ui_icons.h"

#include "client/platform/graphics/shapes.h"

// In a square from -1 to 1.
typedef struct {
    Canvas *canvas;
    Transform place;
    Colour colour;
    UiIcon icon;
} IconDrawing;

static void stroke(const IconDrawing *drawing, Vec2 from, Vec2 to, float width) {
    shape_line(drawing->canvas, transform_apply(drawing->place, from),
               transform_apply(drawing->place, to), width * drawing->place.right.x,
               drawing->colour);
}

static void bend(const IconDrawing *drawing, Vec2 from, Vec2 corner, Vec2 to) {
    stroke(drawing, from, corner, 0.38F);
    stroke(drawing, corner, to, 0.38F);
}

static void fill(const IconDrawing *drawing, Rect area, float radius) {
    const float half = drawing->place.right.x;
    const Vec2 corner = transform_apply(drawing->place, (Vec2){area.x, area.y});
    shape_rounded_rect(drawing->canvas,
                       (Rect){corner.x, corner.y, area.width * half, area.height * half},
                       radius * half, drawing->colour);
}

static void draw_star(const IconDrawing *drawing) {
    for (int32_t i = 0; i < 5; i++) {
        const float angle = FULL_TURN * ((float)i / 5 - 0.25F);
        stroke(drawing, vec2_scale(vec2_from_angle(angle), 0.88F),
               vec2_scale(vec2_from_angle(angle + 0.4F * FULL_TURN), 0.88F), 0.3F);
    }
    stroke(drawing, (Vec2){0, -0.05F}, (Vec2){0, 0.05F}, 0.6F);
}

static void draw_lock(const IconDrawing *drawing) {
    const float half = drawing->place.right.x;
    shape_arc(drawing->canvas, transform_apply(drawing->place, (Vec2){0, -0.35F}), 0.45F * half,
              0.28F * half, 0, FULL_TURN, drawing->colour);
    fill(drawing, (Rect){-0.8F, -0.2F, 1.6F, 1.15F}, 0.25F);
}

static void draw_icon(Canvas *canvas, const void *argument) {
    IconDrawing drawing = *(const IconDrawing *)argument;
    drawing.canvas = canvas;
    const UiIcon icon = drawing.icon;
    const float way = icon == UI_ICON_LEFT || icon == UI_ICON_UP ? -0.35F : 0.35F;
    switch (icon) {
    case UI_ICON_LEFT:
    case UI_ICON_RIGHT:
        bend(&drawing, (Vec2){-way, -0.7F}, (Vec2){way, 0}, (Vec2){-way, 0.7F});
        break;
    case UI_ICON_UP:
    case UI_ICON_DOWN:
        bend(&drawing, (Vec2){-0.7F, -way}, (Vec2){0, way}, (Vec2){0.7F, -way});
        break;
    case UI_ICON_CROSS:
        stroke(&drawing, (Vec2){-0.6F, -0.6F}, (Vec2){0.6F, 0.6F}, 0.38F);
        stroke(&drawing, (Vec2){0.6F, -0.6F}, (Vec2){-0.6F, 0.6F}, 0.38F);
        break;
    case UI_ICON_TICK:
        bend(&drawing, (Vec2){-0.7F, 0.05F}, (Vec2){-0.2F, 0.55F}, (Vec2){0.7F, -0.5F});
        break;
    case UI_ICON_PLAY:
        bend(&drawing, (Vec2){-0.45F, -0.65F}, (Vec2){0.65F, 0}, (Vec2){-0.45F, 0.65F});
        stroke(&drawing, (Vec2){-0.45F, -0.65F}, (Vec2){-0.45F, 0.65F}, 0.38F);
        stroke(&drawing, (Vec2){-0.2F, 0}, (Vec2){0, 0}, 0.8F);
        break;
    case UI_ICON_PAUSE:
        stroke(&drawing, (Vec2){-0.42F, -0.6F}, (Vec2){-0.42F, 0.6F}, 0.5F);
        stroke(&drawing, (Vec2){0.42F, -0.6F}, (Vec2){0.42F, 0.6F}, 0.5F);
        break;
    case UI_ICON_MORE:
        for (int32_t i = -1; i <= 1; i++) {
            fill(&drawing, (Rect){0.75F * (float)i - 0.24F, -0.24F, 0.48F, 0.48F}, 0.24F);
        }
        break;
    case UI_ICON_FOLDER:
        fill(&drawing, (Rect){-1, -0.8F, 0.95F, 0.8F}, 0.2F);
        fill(&drawing, (Rect){-1, -0.5F, 2, 1.3F}, 0.2F);
        break;
    case UI_ICON_STAR:
        draw_star(&drawing);
        break;
    case UI_ICON_LOCK:
        draw_lock(&drawing);
        break;
    }
}

void painter_ui_icon(const UiPainter *painter, UiIcon icon, Vec2 centre, float size,
                     Colour colour) {
    const IconDrawing drawing = {
        NULL, transform_at(painter_to_pixel(painter, centre), size * painter->unit / 2), colour,
        icon};
    painter_callback(painter, draw_icon, &drawing, sizeof drawing);
}
