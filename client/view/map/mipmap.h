// A mipmap: an image at every half of its size, for sampling in main memory. Colours are multiplied
// by their alpha, so that filtering leaves no dark fringe. What runs for every pixel is inline.
#pragma once

#include "client/platform/graphics/image.h"

enum { MIPMAP_MAX_LEVELS = 14 };

// 0xAARRGGBB, premultiplied. Two channels at a time fit in one multiplication.
typedef uint32_t Texel;

#define TEXEL_WHITE 0xFFFFFFFFU

typedef struct {
    int32_t width, height;
    Texel *texels;
} MipLevel;

typedef struct {
    MipLevel levels[MIPMAP_MAX_LEVELS]; // an image of one colour has a single texel
    int32_t count;
} Mipmap;

// Of a part of the image, which is not empty.
Mipmap *mipmap_create(const Image *image, PixelRect area);
void mipmap_destroy(Mipmap *mipmap);

// The level to sample when a pixel spans this many texels of the largest.
int32_t mipmap_choose(const Mipmap *mipmap, float texels_per_pixel);

// Transparent. Release it with free(level.texels).
MipLevel mip_level_create(int32_t width, int32_t height);
// A new image, with straight alpha.
Image mip_level_to_image(const MipLevel *level);

// A new image of half the size each way, rounded up. Each pixel is the mean of four, so tiles of an
// even size do not bleed into each other.
Image mip_halve_image(const Image *image);

static inline Texel texel_of(Colour colour) {
    return (uint32_t)colour.alpha << 24 | channel_multiply(colour.red, colour.alpha) << 16 |
           channel_multiply(colour.green, colour.alpha) << 8 |
           channel_multiply(colour.blue, colour.alpha);
}

static inline Texel texel_tint(Texel texel, Texel tint) {
    if (tint == TEXEL_WHITE) {
        return texel;
    }
    return channel_multiply(texel >> 24, tint >> 24) << 24 |
           channel_multiply(texel >> 16 & 255, tint >> 16 & 255) << 16 |
           channel_multiply(texel >> 8 & 255, tint >> 8 & 255) << 8 |
           channel_multiply(texel & 255, tint & 255);
}

static inline Texel texel_mix(Texel from, Texel to, uint32_t weight_of_256) {
    const uint32_t mask = 0x00FF00FF;
    const uint32_t rest = 256 - weight_of_256;
    const uint32_t even = (from & mask) * rest + (to & mask) * weight_of_256;
    const uint32_t odd = (from >> 8 & mask) * rest + (to >> 8 & mask) * weight_of_256;
    return (even >> 8 & mask) | (odd & ~mask);
}

static inline Texel texel_over(Texel top, Texel bottom) {
    return top + texel_mix(bottom, 0, top >> 24);
}

// Two neighbouring texels along one axis, and how near the second is.
typedef struct {
    int32_t first, second;
    uint32_t weight_of_256;
} FilterTaps;

// `at` is from 0 to 1 along `side` texels. Past the ends, it wraps or clamps.
static inline FilterTaps filter_taps_at(float at, int32_t side, bool wraps) {
    const int32_t fixed = (int32_t)(at * (float)side * 256) + 128;
    const int32_t second = fixed >> 8;
    return (FilterTaps){second > 0 ? second - 1 : wraps * (side - 1),
                        second < side ? second : !wraps * (side - 1), (uint32_t)fixed & 255};
}

static inline Texel mip_level_sample(const MipLevel *level, FilterTaps across, FilterTaps down) {
    const Texel *upper = &level->texels[(ptrdiff_t)down.first * level->width];
    const Texel *lower = &level->texels[(ptrdiff_t)down.second * level->width];
    return texel_mix(texel_mix(upper[across.first], upper[across.second], across.weight_of_256),
                     texel_mix(lower[across.first], lower[across.second], across.weight_of_256),
                     down.weight_of_256);
}
