#include "client/view/map/grid.h"

#include "shared/map/map.h"

enum { CELL_SIDE = 2 * TILE_SIZE }; // world units, and texels

SDL_Texture *grid_create_pattern(Canvas *canvas) {
    Image cell = image_create(CELL_SIDE, CELL_SIDE);
    for (int32_t i = 0; i < CELL_SIDE; i++) {
        *image_at(&cell, i, 0) = COLOUR_WHITE;
        *image_at(&cell, 0, i) = COLOUR_WHITE;
    }
    SDL_Texture *pattern = canvas_create_texture(canvas, &cell, false);
    image_release(&cell);
    return pattern;
}

// All but a thirty-second of the pattern is transparent, and blending that would cost as much as
// the rest of the map. So only its two lines are drawn, each run across the whole view.
void grid_draw(Canvas *canvas, SDL_Texture *pattern, const Camera *camera, Colour colour,
               float base_alpha) {
    const float scaling = camera_scaling_factor(camera);
    const Colour faded = colour_fade(colour, scaling * base_alpha);
    if (faded.alpha == 0) {
        return;
    }
    const FillStyle fill_style = {.texture = pattern};
    const Rect view = camera->viewport;
    const Rect world = camera_visible_world(camera);
    const Vec2 first =
        camera_world_to_pixel(camera, (Vec2){floorf(world.x / CELL_SIDE) * CELL_SIDE,
                                             floorf(world.y / CELL_SIDE) * CELL_SIDE});
    const float step = CELL_SIDE * scaling;
    const float width = fmaxf(roundf(scaling), 1);
    const float texel = 1.0F / CELL_SIDE;
    for (int32_t i = 0; first.x + (float)i * step < view.x + view.width; i++) {
        canvas_rect(canvas, fill_style,
                    (Rect){roundf(first.x + (float)i * step), view.y, width, view.height},
                    (Rect){0, 0, texel, 1}, faded);
    }
    for (int32_t i = 0; first.y + (float)i * step < view.y + view.height; i++) {
        canvas_rect(canvas, fill_style,
                    (Rect){view.x, roundf(first.y + (float)i * step), view.width, width},
                    (Rect){0, 0, 1, texel}, faded);
    }
}
