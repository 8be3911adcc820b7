#include "client/platform/graphics/render_target.h"

#include "client/platform/graphics/shapes.h"

static Rect full_rect(const RenderTarget *target) {
    return (Rect){0, 0, (float)target->width, (float)target->height};
}

bool render_target_is_valid(const RenderTarget *target, const Canvas *canvas, int32_t width,
                            int32_t height) {
    return target->texture != NULL && target->generation == canvas_generation(canvas) &&
           target->width == width && target->height == height;
}

bool render_target_begin(RenderTarget *target, Canvas *canvas, int32_t width, int32_t height,
                         Colour backdrop) {
    if (!render_target_is_valid(target, canvas, width, height)) {
        render_target_release(target, canvas);
        *target = (RenderTarget){canvas_create_target(canvas, width, height), width, height,
                                 canvas_generation(canvas)};
    }
    if (target->texture == NULL || !canvas_set_target(canvas, target->texture)) {
        render_target_release(target, canvas);
        return false;
    }
    backdrop.alpha = 255;
    shape_rect(canvas, full_rect(target), backdrop);
    return true;
}

void render_target_end(Canvas *canvas) {
    canvas_set_target(canvas, NULL);
}

// The destination of a draw, in whole pixels, since filtering would blur it otherwise.
typedef struct {
    const RenderTarget *target;
    Canvas *canvas;
    Rect area;
    Colour tint;
} Blit;

// `part` is measured from the area's top left.
static void draw_part(const Blit *blit, Rect part, float coverage) {
    const Rect all = full_rect(blit->target);
    const Rect area = blit->area;
    const Rect uv = {part.x / area.width + TEXEL_EPSILON / all.width,
                     part.y / area.height + TEXEL_EPSILON / all.height,
                     fmaxf(part.width / area.width, 1 / all.width),
                     fmaxf(part.height / area.height, 1 / all.height)};
    if (part.width > 0 && part.height > 0 && coverage > 0) {
        canvas_rect(blit->canvas, (FillStyle){.texture = blit->target->texture},
                    (Rect){area.x + part.x, area.y + part.y, part.width, part.height}, uv,
                    colour_fade(blit->tint, coverage));
    }
}

// The row at `y`, which is `rise` pixels beyond the centres of its two corners.
static void draw_rounded_row(const Blit *blit, float y, float rise, int32_t radius) {
    const float width = blit->area.width;
    int32_t inset = 0;
    for (; inset < radius; inset++) {
        const float distance = vec2_length((Vec2){(float)(radius - inset) - 0.5F, rise});
        const float coverage = (float)radius + 0.5F - distance;
        if (coverage >= 1) {
            break;
        }
        draw_part(blit, (Rect){(float)inset, y, 1, 1}, coverage);
        draw_part(blit, (Rect){width - 1 - (float)inset, y, 1, 1}, coverage);
    }
    draw_part(blit, (Rect){(float)inset, y, width - 2 * (float)inset, 1}, 1);
}

// The mask is made of rows, because the software renderer leaves jagged edges on a slanted
// triangle.
void render_target_draw(const RenderTarget *target, Canvas *canvas, Rect area, float radius,
                        Colour tint) {
    area = (Rect){roundf(area.x), roundf(area.y), roundf(area.width), roundf(area.height)};
    if (!render_target_is_valid(target, canvas, target->width, target->height) || area.width <= 0 ||
        area.height <= 0) {
        return;
    }
    const Blit blit = {target, canvas, area, tint};
    const int32_t rows = floor_to_int(CLAMP(radius, 0.0F, fminf(area.width, area.height) / 2));
    for (int32_t row = 0; row < rows; row++) {
        const float rise = (float)(rows - row) - 0.5F;
        draw_rounded_row(&blit, (float)row, rise, rows);
        draw_rounded_row(&blit, area.height - 1 - (float)row, rise, rows);
    }
    draw_part(&blit, (Rect){0, (float)rows, area.width, area.height - 2 * (float)rows}, 1);
}

void render_target_release(RenderTarget *target, Canvas *canvas) {
    canvas_destroy_texture(canvas, target->texture);
    *target = (RenderTarget){0};
}
