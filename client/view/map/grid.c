#include "client/view/map/grid.h"

#include "shared/map/map.h"

enum { CELL_SIDE = 2 * TILE_SIZE, DOT_SIDE = 6 }; // world units, and texels

SDL_Texture *grid_create_pattern(Canvas *canvas) {
    Image cell = image_create(CELL_SIDE, CELL_SIDE);
    const float radius = DOT_SIDE / 2.0F;
    for (int32_t y = 0; y < CELL_SIDE; y++) {
        for (int32_t x = 0; x < CELL_SIDE; x++) {
            const Vec2 offset = {(float)x + 0.5F - radius, (float)y + 0.5F - radius};
            *image_at(&cell, x, y) = colour_fade(COLOUR_WHITE, radius + 0.3F - vec2_length(offset));
        }
    }
    SDL_Texture *pattern = canvas_create_texture(canvas, &cell, true);
    image_release(&cell);
    return pattern;
}

// Nearly all of the pattern is transparent, and blending that would cost as much as the rest of the
// map. So only its dot is drawn, centred on the corner of each cell.
void grid_draw(Canvas *canvas, SDL_Texture *pattern, const Camera *camera, Colour colour,
               float base_alpha) {
    const float scaling = camera_scaling_factor(camera);
    const Colour faded = colour_fade(colour, scaling * base_alpha);
    if (faded.alpha == 0) {
        return;
    }
    const Rect world = rect_grow(camera_visible_world(camera), DOT_SIDE);
    const float side = fmaxf(roundf(DOT_SIDE * scaling), 1);
    const Rect uv = {0, 0, (float)DOT_SIDE / CELL_SIDE, (float)DOT_SIDE / CELL_SIDE};
    const int32_t right = ceil_to_int((world.x + world.width) / CELL_SIDE);
    const int32_t bottom = ceil_to_int((world.y + world.height) / CELL_SIDE);
    for (int32_t row = ceil_to_int(world.y / CELL_SIDE); row < bottom; row++) {
        for (int32_t column = ceil_to_int(world.x / CELL_SIDE); column < right; column++) {
            const Vec2 at = camera_world_to_pixel(
                camera, (Vec2){(float)(column * CELL_SIDE), (float)(row * CELL_SIDE)});
            canvas_rect(canvas, (FillStyle){.texture = pattern},
                        (Rect){roundf(at.x - side / 2), roundf(at.y - side / 2), side, side}, uv,
                        faded);
        }
    }
}
