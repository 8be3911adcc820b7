// Pixels in main memory.
#pragma once

#include "client/platform/graphics/colour.h"

typedef struct {
    int32_t x, y, width, height;
} PixelRect;

// A zeroed image is empty. Release any other with image_release.
typedef struct {
    int32_t width, height;
    Colour *pixels; // row by row from the top
} Image;

// Transparent.
Image image_create(int32_t width, int32_t height);
void image_release(Image *image);

static inline Colour *image_at(const Image *image, int32_t x, int32_t y) {
    return &image->pixels[(ptrdiff_t)y * image->width + x];
}

// A new image of `area`, which may reach past the edges, where it is transparent.
Image image_crop(const Image *image, PixelRect area);

// The smallest rectangle that holds everything visible; empty for a blank image.
PixelRect image_bounds(const Image *image);

// The mean of the middle of what is visible, which leaves out an outline. White if blank.
Colour image_main_colour(const Image *image);

// The mean opacity, from 0 to 1.
float image_coverage(const Image *image);

// A new image, averaged when shrinking and interpolated when growing.
Image image_resize(const Image *image, int32_t width, int32_t height);

// Blends `top` over `image` with its corner at (x, y), clipped.
void image_blit(Image *image, const Image *top, int32_t x, int32_t y, bool mirrored);

// A new white image of the shape grown by `radius` pixels, with ceil(radius) added on each side.
Image image_silhouette(const Image *image, float radius);

// Alpha bleeding: gives invisible pixels the colour of a visible neighbour, so that filtering
// leaves no dark fringe. Premultiplied alpha would do the same, but the software renderer cannot
// blend it.
void image_bleed(Image *image);
