// Props: decorative images placed on the terrain. Each call paints over `image`, which shows
// `area`.
#pragma once

#include "client/view/map/shading.h"

// Scatters the theme's props for one kind of place, wherever they have room.
void props_paint(const TerrainPainter *painter, PropPlace place, PixelRect area, Image *image);

// Death tiles.
void props_paint_hazards(const TerrainPainter *painter, PixelRect area, Image *image);
