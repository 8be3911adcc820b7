// The back wall of caves and tunnels.
#pragma once

#include "client/view/map/shading.h"

// Paints one tile's square over `image`, which shows `area`.
void cave_backdrop_paint(const TerrainPainter *painter, int32_t column, int32_t row, PixelRect area,
                         Image *image);
