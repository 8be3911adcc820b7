#include "client/platform/graphics/image.h"

#include "shared/base/memory.h"

#include <string.h>

Image image_create(int32_t width, int32_t height) {
    return (Image){width, height, NEW_ARRAY(Colour, MAX(width * height, 1))};
}

void image_release(Image *image) {
    free(image->pixels);
    *image = (Image){0};
}

static uint8_t alpha_at(const Image *image, int32_t x, int32_t y) {
    const bool inside = x >= 0 && y >= 0 && x < image->width && y < image->height;
    return inside ? image_at(image, x, y)->alpha : 0;
}

Image image_crop(const Image *image, PixelRect area) {
    Image result = image_create(area.width, area.height);
    const int32_t left = MAX(area.x, 0);
    const int32_t width = MIN(area.x + area.width, image->width) - left;
    const int32_t bottom = MIN(area.y + area.height, image->height);
    for (int32_t y = MAX(area.y, 0); y < bottom && width > 0; y++) {
        memcpy(image_at(&result, left - area.x, y - area.y), image_at(image, left, y),
               (size_t)width * sizeof(Colour));
    }
    return result;
}

PixelRect image_bounds(const Image *image) {
    int32_t left = image->width;
    int32_t top = image->height;
    int32_t right = 0;
    int32_t bottom = 0;
    for (int32_t y = 0; y < image->height; y++) {
        for (int32_t x = 0; x < image->width; x++) {
            if (image_at(image, x, y)->alpha != 0) {
                left = MIN(left, x);
                top = MIN(top, y);
                right = MAX(right, x + 1);
                bottom = y + 1;
            }
        }
    }
    return right > 0 ? (PixelRect){left, top, right - left, bottom - top} : (PixelRect){0};
}

// A tent filter. Colours are weighted by alpha, so that invisible pixels tint nothing.
static Colour filter_around(const Image *image, Vec2 centre, Vec2 extent) {
    float red = 0;
    float green = 0;
    float blue = 0;
    float alpha = 0;
    float total = 0;
    const int32_t right = MIN(floor_to_int(centre.x + extent.x), image->width - 1);
    const int32_t bottom = MIN(floor_to_int(centre.y + extent.y), image->height - 1);
    for (int32_t y = MAX(ceil_to_int(centre.y - extent.y), 0); y <= bottom; y++) {
        for (int32_t x = MAX(ceil_to_int(centre.x - extent.x), 0); x <= right; x++) {
            const Colour pixel = *image_at(image, x, y);
            const float weight =
                (extent.x - fabsf((float)x - centre.x)) * (extent.y - fabsf((float)y - centre.y));
            const float visible = weight * (float)pixel.alpha;
            red += visible * (float)pixel.red;
            green += visible * (float)pixel.green;
            blue += visible * (float)pixel.blue;
            alpha += visible;
            total += weight;
        }
    }
    if (alpha <= 0) {
        return (Colour){0};
    }
    return (Colour){(uint8_t)round_to_int(red / alpha), (uint8_t)round_to_int(green / alpha),
                    (uint8_t)round_to_int(blue / alpha), (uint8_t)round_to_int(alpha / total)};
}

Colour image_main_colour(const Image *image) {
    const PixelRect bounds = image_bounds(image);
    const Vec2 half = {(float)bounds.width / 2, (float)bounds.height / 2};
    const Vec2 centre = {(float)bounds.x + half.x - 0.5F, (float)bounds.y + half.y - 0.5F};
    Colour colour = filter_around(image, centre, vec2_scale(half, 0.6F));
    if (colour.alpha == 0) {
        return COLOUR_WHITE;
    }
    colour.alpha = 255;
    return colour;
}

float image_coverage(const Image *image) {
    int64_t sum = 0;
    for (int32_t i = 0; i < image->width * image->height; i++) {
        sum += image->pixels[i].alpha;
    }
    return (float)sum / 255 / (float)MAX(image->width * image->height, 1);
}

Image image_resize(const Image *image, int32_t width, int32_t height) {
    Image result = image_create(width, height);
    const Vec2 step = {(float)image->width / (float)width, (float)image->height / (float)height};
    const Vec2 extent = {fmaxf(step.x, 1), fmaxf(step.y, 1)};
    for (int32_t y = 0; y < height; y++) {
        for (int32_t x = 0; x < width; x++) {
            const Vec2 centre = {((float)x + 0.5F) * step.x - 0.5F,
                                 ((float)y + 0.5F) * step.y - 0.5F};
            *image_at(&result, x, y) = filter_around(image, centre, extent);
        }
    }
    return result;
}

void image_blit(Image *image, const Image *top, int32_t x, int32_t y, bool mirrored) {
    const int32_t columns = MIN(top->width, image->width - x);
    const int32_t rows = MIN(top->height, image->height - y);
    for (int32_t row = MAX(-y, 0); row < rows; row++) {
        for (int32_t column = MAX(-x, 0); column < columns; column++) {
            Colour *pixel = image_at(image, x + column, y + row);
            const int32_t source = mirrored ? top->width - 1 - column : column;
            *pixel = colour_over(*image_at(top, source, row), *pixel);
        }
    }
}

static void draw_disc(Image *image, int32_t x, int32_t y, int32_t extent, float radius) {
    for (int32_t down = -extent; down <= extent; down++) {
        for (int32_t across = -extent; across <= extent; across++) {
            Colour *pixel = image_at(image, x + across, y + down);
            if (pixel->alpha < 255) {
                const float coverage = radius - sqrtf((float)(across * across + down * down));
                pixel->alpha = MAX(pixel->alpha, (uint8_t)(saturate(coverage) * 255));
            }
        }
    }
}

Image image_silhouette(const Image *image, float radius) {
    const int32_t margin = ceil_to_int(radius);
    Image result = image_create(image->width + 2 * margin, image->height + 2 * margin);
    for (int32_t i = 0; i < result.width * result.height; i++) {
        result.pixels[i] = colour_fade(COLOUR_WHITE, 0);
    }
    for (int32_t y = 0; y < image->height; y++) {
        for (int32_t x = 0; x < image->width; x++) {
            const uint8_t alpha = image_at(image, x, y)->alpha;
            if (alpha == 0) {
                continue;
            }
            const bool interior =
                alpha_at(image, x - 1, y) >= 128 && alpha_at(image, x + 1, y) >= 128 &&
                alpha_at(image, x, y - 1) >= 128 && alpha_at(image, x, y + 1) >= 128;
            // Partial coverage says how far into its pixel the edge lies, which keeps the result
            // smooth.
            draw_disc(&result, x + margin, y + margin, interior ? 0 : margin,
                      radius + (float)alpha / 255);
        }
    }
    return result;
}

static void copy_neighbour_colour(Image *image, int32_t x, int32_t y) {
    for (int32_t row = y - 1; row <= y + 1; row++) {
        for (int32_t column = x - 1; column <= x + 1; column++) {
            if (alpha_at(image, column, row) != 0) {
                *image_at(image, x, y) = colour_fade(*image_at(image, column, row), 0);
                return;
            }
        }
    }
}

void image_bleed(Image *image) {
    for (int32_t y = 0; y < image->height; y++) {
        for (int32_t x = 0; x < image->width; x++) {
            if (image_at(image, x, y)->alpha == 0) {
                copy_neighbour_colour(image, x, y);
            }
        }
    }
}
