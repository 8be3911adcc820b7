#include "client/view/map/race_tile_icons.h"

#include "shared/map/map.h"

// At twice the screen's resolution, so that a rotated or shifted icon stays sharp.
Image tile_icons_rasterise(const ImageSource *sheet, float scale) {
    Image image = image_source_rasterise(sheet, 2 * scale);
    image_bleed(&image);
    return image;
}

static Colour texel(const Image *sheet, int32_t x, int32_t y) {
    return *image_at(sheet, CLAMP(x, 0, sheet->width - 1), CLAMP(y, 0, sheet->height - 1));
}

Colour tile_icon_sample(const Image *sheet, TileIcon icon, Vec2 at) {
    const float reach = TILE_SIZE / 2.0F;
    if (icon == TILE_ICON_NONE || fabsf(at.x) > reach || fabsf(at.y) > reach) {
        return (Colour){0};
    }
    const float side = (float)sheet->width / TILE_ICON_COLUMNS;
    const int32_t row = (int32_t)icon / TILE_ICON_COLUMNS;
    const float x = ((float)(icon % TILE_ICON_COLUMNS) + 0.5F + at.x / TILE_SIZE) * side - 0.5F;
    const float y = ((float)row + 0.5F + at.y / TILE_SIZE) * side - 0.5F;
    const int32_t left = floor_to_int(x);
    const int32_t top = floor_to_int(y);
    const float across = x - (float)left;
    return colour_mix(
        colour_mix(texel(sheet, left, top), texel(sheet, left + 1, top), across),
        colour_mix(texel(sheet, left, top + 1), texel(sheet, left + 1, top + 1), across),
        y - (float)top);
}
