// Colours with straight alpha, laid out as image pixels are.
#pragma once

#include "client/platform/graphics/geometry.h"

#include <string.h>

typedef struct {
    uint8_t red, green, blue, alpha;
} Colour;

#define COLOUR_WHITE ((Colour){255, 255, 255, 255})
#define COLOUR_OUTLINE ((Colour){27, 22, 38, 255}) // the outline of sprites and text

// From 0xRRGGBB.
static inline Colour colour_rgb(uint32_t rgb) {
    return (Colour){(uint8_t)(rgb >> 16), (uint8_t)(rgb >> 8), (uint8_t)rgb, 255};
}

static inline bool colour_equal(Colour a, Colour b) {
    return memcmp(&a, &b, sizeof a) == 0;
}

static inline uint32_t channel_multiply(uint32_t a, uint32_t b) {
    const uint32_t product = a * b + 128;
    return (product + (product >> 8)) >> 8;
}

static inline Colour colour_tint(Colour colour, Colour tint) {
    return (Colour){(uint8_t)channel_multiply(colour.red, tint.red),
                    (uint8_t)channel_multiply(colour.green, tint.green),
                    (uint8_t)channel_multiply(colour.blue, tint.blue),
                    (uint8_t)channel_multiply(colour.alpha, tint.alpha)};
}

static inline Colour colour_fade(Colour colour, float opacity) {
    colour.alpha = (uint8_t)((float)colour.alpha * saturate(opacity));
    return colour;
}

static inline uint8_t channel_mix(uint8_t from, uint8_t to, int32_t weight_of_256) {
    return (uint8_t)((from * (256 - weight_of_256) + to * weight_of_256) >> 8);
}

static inline Colour colour_mix(Colour from, Colour to, float t) {
    const int32_t weight = (int32_t)(saturate(t) * 256);
    return (Colour){
        channel_mix(from.red, to.red, weight), channel_mix(from.green, to.green, weight),
        channel_mix(from.blue, to.blue, weight), channel_mix(from.alpha, to.alpha, weight)};
}

// Roughly how light it looks, from 0 to 255.
static inline int32_t colour_lightness(Colour colour) {
    return (2 * colour.red + 7 * colour.green + colour.blue) / 10;
}

// White, or dark on a background that is too light for that.
static inline Colour colour_for_text_on(Colour background) {
    return colour_lightness(background) > 145 ? COLOUR_OUTLINE : COLOUR_WHITE;
}

// `top` painted over `bottom`.
static inline Colour colour_over(Colour top, Colour bottom) {
    if (top.alpha == 0) {
        return bottom;
    }
    if (top.alpha == 255 || bottom.alpha == 0) {
        return top;
    }
    const int32_t alpha = top.alpha + bottom.alpha * (255 - top.alpha) / 255;
    Colour result = colour_mix(bottom, top, (float)top.alpha / (float)alpha);
    result.alpha = (uint8_t)alpha;
    return result;
}
