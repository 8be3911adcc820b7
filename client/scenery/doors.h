// A race map's doors, as laser beams in the colours of their switches.
#pragma once

#include "graphics/camera.h"
#include "graphics/font.h"
#include "map/map.h"

// Those in view. A door whose switch is off is a faint dotted line.
void doors_draw(Canvas *canvas, Font *font, const Map *map, const Camera *camera,
                const bool is_on[MARK_NUMBERS]);
