// Paints any rectangle of the terrain in main memory. The result depends only on the map, the theme
// and the scale, so separately painted chunks meet without a seam.
#pragma once

#include "client/view/map/shading.h"

// The map and the theme are borrowed until the painter is released.
void terrain_painter_init(TerrainPainter *painter, const Map *map, const Theme *theme,
                          MarkDisplay marks, float scale);
void terrain_painter_release(TerrainPainter *painter);

// A new image of `area`, which is in pixels from the map's top left corner.
Image terrain_painter_paint(const TerrainPainter *painter, PixelRect area);
