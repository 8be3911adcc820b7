#include "graphics/offscreen.h"

#include "graphics/shapes.h"

static Rect whole(const Offscreen *offscreen) {
    return (Rect){0, 0, (float)offscreen->width, (float)offscreen->height};
}

bool offscreen_holds(const Offscreen *offscreen, const Canvas *canvas, int32_t width,
                     int32_t height) {
    return offscreen->texture != NULL && offscreen->generation == canvas_generation(canvas) &&
           offscreen->width == width && offscreen->height == height;
}

bool offscreen_begin(Offscreen *offscreen, Canvas *canvas, int32_t width, int32_t height,
                     Colour backdrop) {
    if (!offscreen_holds(offscreen, canvas, width, height)) {
        offscreen_release(offscreen, canvas);
        *offscreen = (Offscreen){canvas_create_target(canvas, width, height), width, height,
                                 canvas_generation(canvas)};
    }
    if (offscreen->texture == NULL || !canvas_redirect(canvas, offscreen->texture)) {
        offscreen_release(offscreen, canvas);
        return false;
    }
    backdrop.alpha = 255;
    shape_rect(canvas, whole(offscreen), backdrop);
    return true;
}

void offscreen_end(Canvas *canvas) {
    canvas_redirect(canvas, NULL);
}

// Where a picture goes, in whole pixels, since off the grid filtering would blur it.
typedef struct {
    const Offscreen *offscreen;
    Canvas *canvas;
    Rect area;
    Colour tint;
} Placing;

// `piece` is measured from the area's top left.
static void draw_piece(const Placing *placing, Rect piece, float coverage) {
    const Rect all = whole(placing->offscreen);
    const Rect area = placing->area;
    const Rect uv = {piece.x / area.width + TEXEL_NUDGE / all.width,
                     piece.y / area.height + TEXEL_NUDGE / all.height,
                     fmaxf(piece.width / area.width, 1 / all.width),
                     fmaxf(piece.height / area.height, 1 / all.height)};
    if (piece.width > 0 && piece.height > 0 && coverage > 0) {
        canvas_rect(placing->canvas, (Paint){.texture = placing->offscreen->texture},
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
void offscreen_draw(const Offscreen *offscreen, Canvas *canvas, Rect area, float radius,
                    Colour tint) {
    area = (Rect){roundf(area.x), roundf(area.y), roundf(area.width), roundf(area.height)};
    if (!offscreen_holds(offscreen, canvas, offscreen->width, offscreen->height) ||
        area.width <= 0 || area.height <= 0) {
        return;
    }
    const Placing placing = {offscreen, canvas, area, tint};
    const int32_t rows = floor_to_int(CLAMP(radius, 0.0F, fminf(area.width, area.height) / 2));
    for (int32_t row = 0; row < rows; row++) {
        const float rise = (float)(rows - row) - 0.5F;
        draw_rounded_row(&placing, (float)row, rise, rows);
        draw_rounded_row(&placing, area.height - 1 - (float)row, rise, rows);
    }
    draw_piece(&placing, (Rect){0, (float)rows, area.width, area.height - 2 * (float)rows}, 1);
}

void offscreen_release(Offscreen *offscreen, Canvas *canvas) {
    canvas_destroy_texture(canvas, offscreen->texture);
    *offscreen = (Offscreen){0};
}
