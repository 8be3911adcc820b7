// Pictures stamped onto the terrain. Each call paints over `image`, which shows `area`.
#pragma once

#include "scenery/painter.h"

// Scatters the theme's props for one kind of place, wherever they have room.
void props_paint(const Painter *painter, PropPlace place, PixelRect area, Image *image);

// Death tiles.
void props_paint_hazards(const Painter *painter, PixelRect area, Image *image);
