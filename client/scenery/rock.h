// The walls, shaded pixel by pixel from their distance to the surface. Each call paints over
// `image`, which shows `area`.
#pragma once

#include "scenery/painter.h"

// Dim rock behind low passages, which makes them read as caves.
void rock_paint_back_walls(const Painter *painter, PixelRect area, Image *image);

// Solid and unhookable tiles.
void rock_paint_walls(const Painter *painter, PixelRect area, Image *image);
