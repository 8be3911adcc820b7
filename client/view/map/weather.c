#include "client/view/map/weather.h"

#include "shared/base/hash.h"

enum { TEXTURE_SIDE = 16 };

// The particles wrap around in a box of this many world units, larger than any usual view.
#define BOX_WIDTH 2200.0
#define BOX_HEIGHT 1300.0

SDL_Texture *weather_create_texture(Canvas *canvas) {
    const float middle = (TEXTURE_SIDE - 1) / 2.0F;
    Image image = image_create(TEXTURE_SIDE, TEXTURE_SIDE);
    for (int32_t y = 0; y < TEXTURE_SIDE; y++) {
        for (int32_t x = 0; x < TEXTURE_SIDE; x++) {
            const float radius = vec2_length((Vec2){(float)x - middle, (float)y - middle});
            *image_at(&image, x, y) = colour_fade(COLOUR_WHITE, (middle - radius) / 3);
        }
    }
    SDL_Texture *texture = canvas_create_texture(canvas, &image, true);
    image_release(&image);
    return texture;
}

// Into a span centred on zero.
static float wrap(double value, double span) {
    return (float)(value - span * round(value / span));
}

void weather_draw(Canvas *canvas, SDL_Texture *texture, const Weather *weather,
                  const Camera *camera, Seconds time) {
    const float scaling = camera_scaling_factor(camera);
    Random random = {.seed = 1};
    for (int32_t i = 0; i < (int32_t)weather->count; i++) {
        // Nearer particles are larger, and pass faster than the world does.
        const double nearness = random_real(&random, 0.8, 1.4);
        const double sway = 18 * sin(time * random_real(&random, 0.5, 1.3) + i);
        const double x = (double)weather->velocity.x * time + sway - (double)camera->centre.x;
        const double y = (double)weather->velocity.y * time - (double)camera->centre.y;
        Vec2 offset;
        offset.x = wrap(random_real(&random, 0, BOX_WIDTH) + x * nearness, BOX_WIDTH);
        offset.y = wrap(random_real(&random, 0, BOX_HEIGHT) + y * nearness, BOX_HEIGHT);
        const Vec2 centre = vec2_add_scaled(rect_centre(camera->viewport), offset, scaling);
        const float radius = weather->size * (float)(nearness * nearness) * scaling / 2;
        if (rect_contains(rect_grow(camera->viewport, radius), centre)) {
            canvas_rect(canvas, (FillStyle){.texture = texture},
                        rect_grow((Rect){centre.x, centre.y, 0, 0}, radius), (Rect){0, 0, 1, 1},
                        weather->colour);
        }
    }
}
