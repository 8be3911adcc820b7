#include "client/platform/graphics/render_target.h"

#include "client/platform/graphics/shapes.h"

static Rect whole(const RenderTarget *target) {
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
    shape_rect(canvas, whole(target), backdrop);
    return true;
}

void render_target_end(Canvas *canvas) {
    canvas_set_target(canvas, NULL);
}

// Where a picture goes, in whole pixels, since off the grid filtering would blur it.
typedef struct {
    const RenderTarget *target;
    Canvas *canvas;
    Rect area;
    Colour tint;
} Placing;

// `piece` is measured from the area's top left.
static void draw_piece(const Placing *placing, Rect piece, float coverage) {
    const Rect all = whole(placing->target);
    const Rect area = placing->area;
    const Rect uv = {piece.x / area.width + TEXEL_NUDGE / all.width,
                     piece.y / area.height + TEXEL_NUDGE / all.height,
                     fmaxf(piece.width / area.width, 1 / all.width),
                     fmaxf(piece.height / area.height, 1 / all.height)};
    if (piece.width > 0 && piece.height > 0 && coverage > 0) {
        canvas_rect(placing->canvas, (FillStyle){.texture = placing->target->texture},
                    (Rect){area.x + piece.x, area.y + piece.y, piece.width, piece.height}, uv,
                    colour_fade(placing->tint, coverage));
    }
}

// The row at `y`, which is `rise` pixels beyond the centres of its two corners.
static void draw_rounded_row(const Placing *placing, float y, float rise, int32_t radius) {
    const float width = placing->area.width;
    int32_t inset = 0;
    for (; inset < radius; inset++) {
        const float distance = vec2_length((Vec2){(float)(radius - inset) - 0.5F, rise});
        const float coverage = (float)radius + 0.5F - distance;
        if (coverage >= 1) {
            break;
        }
        draw_piece(placing, (Rect){(float)inset, y, 1, 1}, coverage);
        draw_piece(placing, (Rect){width - 1 - (float)inset, y, 1, 1}, coverage);
    }
    draw_piece(placing, (Rect){(float)inset, y, width - 2 * (float)inset, 1}, 1);
}

// The mask is made of rows, because the software renderer samples a slanted triangle raggedly.
void render_target_draw(const RenderTarget *target, Canvas *canvas, Rect area, float radius,
                        Colour tint) {
    area = (Rect){roundf(area.x), roundf(area.y), roundf(area.width), roundf(area.height)};
    if (!render_target_is_valid(target, canvas, target->width, target->height) || area.width <= 0 ||
        area.height <= 0) {
        return;
    }
    const Placing placing = {target, canvas, area, tint};
    const int32_t rows = floor_to_int(CLAMP(radius, 0.0F, fminf(area.width, area.height) / 2));
    for (int32_t row = 0; row < rows; row++) {
        const float rise = (float)(rows - row) - 0.5F;
        draw_rounded_row(&placing, (float)row, rise, rows);
        draw_rounded_row(&placing, area.height - 1 - (float)row, rise, rows);
    }
    draw_piece(&placing, (Rect){0, (float)rows, area.width, area.height - 2 * (float)rows}, 1);
}

void render_target_release(RenderTarget *target, Canvas *canvas) {
    canvas_destroy_texture(canvas, target->texture);
    *target = (RenderTarget){0};
}
