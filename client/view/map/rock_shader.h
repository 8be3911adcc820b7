// Solid and unhookable tiles, shaded pixel by pixel from their distance to the surface.
#pragma once

#include "client/view/map/shading.h"

// Paints one tile's square over `image`, which shows `area`. Air may get a neighbour's ragged edge.
void rock_shader_paint(const TerrainPainter *painter, int32_t column, int32_t row, PixelRect area,
                       Image *image);
