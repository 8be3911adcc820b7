// Paints any rectangle of the terrain in main memory. The result depends only on the map, the theme
// and the scale, so pieces painted apart meet without a seam.
#pragma once

#include "client/view/map/theme.h"
#include "shared/map/map.h"

// A theme's pictures at one scale. A zeroed painter is empty.
typedef struct {
    const Map *map;
    const Theme *theme;
    float scale;         // pixels per world unit
    bool has_race_tiles; // freeze tiles or race marks; without, MATERIAL_GLYPHS is empty
    Image materials[MATERIAL_COUNT];
    Image props[THEME_MAX_PROPS];
} TerrainPainter;

// The map and the theme are borrowed until the painter is released.
void terrain_painter_init(TerrainPainter *painter, const Map *map, const Theme *theme, float scale);
void terrain_painter_release(TerrainPainter *painter);

// The tiles from which something `reach` units away could touch `area`.
PixelRect terrain_painter_tiles_near(const TerrainPainter *painter, PixelRect area, Vec2 reach);

// A new image of `area`, which is in pixels from the map's top left corner.
Image terrain_painter_paint(const TerrainPainter *painter, PixelRect area);
