// The small pictures on race tiles, which share the sheet MATERIAL_GLYPHS.
#pragma once

#include "client/platform/graphics/image_source.h"

// In the sheet's order, row by row. An icon with a direction points right.
typedef enum {
    TILE_ICON_NONE,
    TILE_ICON_SNOWFLAKE,
    TILE_ICON_PADLOCK,
    TILE_ICON_OPEN_PADLOCK,
    TILE_ICON_FLAME,
    TILE_ICON_STOPWATCH,
    TILE_ICON_SWIRL,
    TILE_ICON_TARGET,
    TILE_ICON_PIN,
    TILE_ICON_RETURN,
    TILE_ICON_CHEVRONS,
    TILE_ICON_BARRIER,
    TILE_ICON_NO_ENTRY,
    TILE_ICON_ONE_TEE,
    TILE_ICON_TWO_TEES,
    TILE_ICON_ICE_BLOCK,
    TILE_ICON_MELTING_BLOCK,
    TILE_ICON_ZERO = 20, // and the other nine digits
} TileIcon;

// The sheet, ready for sampling at `scale` pixels to a unit.
Image tile_icons_rasterise(const ImageSource *sheet, float scale);

// `at` is in units from the icon's centre; it reaches half a tile each way.
Colour tile_icon_sample(const Image *sheet, TileIcon icon, Vec2 at);

// Likewise for a number, centred, in digits 10 units high.
Colour tile_icon_sample_number(const Image *sheet, int32_t number, Vec2 at);
