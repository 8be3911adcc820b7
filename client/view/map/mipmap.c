#include "client/view/map/mipmap.h"

#include "shared/base/memory.h"

// Bilinear sampling starts to skip texels at 2.
#define MAX_TEXELS_PER_PIXEL 1.7F

MipLevel mip_level_create(int32_t width, int32_t height) {
    return (MipLevel){width, height, NEW_ARRAY(Texel, width * height)};
}

static uint8_t unpremultiply(uint32_t channel, uint32_t alpha) {
    return (uint8_t)(alpha == 255 ? channel : MIN((channel * 255 + alpha / 2) / alpha, 255));
}

Image mip_level_to_image(const MipLevel *level) {
    Image image = image_create(level->width, level->height);
    for (int32_t i = 0; i < level->width * level->height; i++) {
        const Texel texel = level->texels[i];
        const uint32_t alpha = texel >> 24;
        if (alpha != 0) {
            image.pixels[i] = (Colour){unpremultiply(texel >> 16 & 255, alpha),
                                       unpremultiply(texel >> 8 & 255, alpha),
                                       unpremultiply(texel & 255, alpha), (uint8_t)alpha};
        }
    }
    return image;
}

static MipLevel halve(const MipLevel *level) {
    const MipLevel half = mip_level_create((level->width + 1) / 2, (level->height + 1) / 2);
    for (int32_t y = 0; y < half.height; y++) {
        const FilterTaps down =
            filter_taps_at(((float)y + 0.5F) / (float)half.height, level->height, false);
        for (int32_t x = 0; x < half.width; x++) {
            const FilterTaps across =
                filter_taps_at(((float)x + 0.5F) / (float)half.width, level->width, false);
            half.texels[y * half.width + x] = mip_level_sample(level, across, down);
        }
    }
    return half;
}

static Texel mean_of_pair(const Image *image, int32_t x, int32_t y) {
    return texel_mix(texel_of(*image_at(image, x, y)),
                     texel_of(*image_at(image, MIN(x + 1, image->width - 1), y)), 128);
}

Image mip_halve_image(const Image *image) {
    const MipLevel half = mip_level_create((image->width + 1) / 2, (image->height + 1) / 2);
    for (int32_t y = 0; y < half.height; y++) {
        for (int32_t x = 0; x < half.width; x++) {
            half.texels[y * half.width + x] =
                texel_mix(mean_of_pair(image, 2 * x, 2 * y),
                          mean_of_pair(image, 2 * x, MIN(2 * y + 1, image->height - 1)), 128);
        }
    }
    const Image halved = mip_level_to_image(&half);
    free(half.texels);
    return halved;
}

Mipmap *mipmap_create(const Image *image, PixelRect area) {
    Mipmap *mipmap = NEW(Mipmap);
    MipLevel level = mip_level_create(area.width, area.height);
    bool is_flat = true;
    for (int32_t y = 0; y < area.height; y++) {
        for (int32_t x = 0; x < area.width; x++) {
            const Texel texel = texel_of(*image_at(image, area.x + x, area.y + y));
            level.texels[y * area.width + x] = texel;
            is_flat = is_flat && texel == level.texels[0];
        }
    }
    if (is_flat) {
        level.width = level.height = 1;
    }
    mipmap->levels[mipmap->count++] = level;
    while (level.width * level.height > 1 && mipmap->count < MIPMAP_MAX_LEVELS) {
        level = halve(&level);
        mipmap->levels[mipmap->count++] = level;
    }
    return mipmap;
}

void mipmap_destroy(Mipmap *mipmap) {
    for (int32_t i = 0; mipmap != NULL && i < mipmap->count; i++) {
        free(mipmap->levels[i].texels);
    }
    free(mipmap);
}

int32_t mipmap_choose(const Mipmap *mipmap, float texels_per_pixel) {
    int32_t level = 0;
    while (texels_per_pixel > MAX_TEXELS_PER_PIXEL && level < mipmap->count - 1) {
        texels_per_pixel /= 2;
        level++;
    }
    return level;
}
