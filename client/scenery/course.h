// Freeze tiles and race marks, painted with the terrain. Doors change, so the view draws those.
#pragma once

#include "scenery/painter.h"

// Whether the map has anything for these to paint.
bool course_is_on(const Map *map);

// The first goes behind the walls, and the second over them.
void course_paint_fields(const Painter *painter, int32_t column, int32_t row, PixelRect area,
                         Image *image);
void course_paint_walls(const Painter *painter, int32_t column, int32_t row, PixelRect area,
                        Image *image);
