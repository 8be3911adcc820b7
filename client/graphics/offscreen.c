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

void offscreen_draw(const Offscreen *offscreen, Canvas *canvas, Rect area, float radius,
                    Colour tint) {
    offscreen_draw_part(offscreen, canvas, whole(offscreen), area, radius, tint);
}

void offscreen_draw_part(const Offscreen *offscreen, Canvas *canvas, Rect part, Rect area,
                         float radius, Colour tint) {
    if (!offscreen_holds(offscreen, canvas, offscreen->width, offscreen->height)) {
        return;
    }
    const Rect all = whole(offscreen);
    const Rect uv = {part.x / all.width, part.y / all.height, part.width / all.width,
                     part.height / all.height};
    // Off the pixel grid, filtering would blur it.
    const Rect snapped = {roundf(area.x), roundf(area.y), roundf(area.width), roundf(area.height)};
    shape_rounded_texture(canvas, offscreen->texture, uv, snapped, radius, tint);
}

void offscreen_release(Offscreen *offscreen, Canvas *canvas) {
    canvas_destroy_texture(canvas, offscreen->texture);
    *offscreen = (Offscreen){0};
}
