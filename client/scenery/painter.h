// Paints any rectangle of the terrain in main memory. The result depends only on the map, the theme
// and the scale, so pieces painted apart meet without a seam.
#pragma once

#include "map/map.h"
#include "scenery/theme.h"

// A theme's pictures at one scale. A zeroed painter is empty.
typedef struct {
    const Map *map;
    const Theme *theme;
    float scale;     // pixels per world unit
    bool has_course; // freeze tiles or race marks; without, MATERIAL_GLYPHS is empty
    Image materials[MATERIAL_COUNT];
    Image props[THEME_MAX_PROPS];
} Painter;

// The map and the theme are borrowed until the painter is released.
void painter_init(Painter *painter, const Map *map, const Theme *theme, float scale);
void painter_release(Painter *painter);

// The tiles from which something `reach` units away could touch `area`.
PixelRect painter_tiles_near(const Painter *painter, PixelRect area, Vec2 reach);

// A new image of `area`, which is in pixels from the map's top left corner.
Image painter_paint(const Painter *painter, PixelRect area);
