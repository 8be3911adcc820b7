// A map's signs: wooden boards with their text wrapped to fit.
#pragma once

#include "graphics/camera.h"
#include "graphics/font.h"
#include "map/map.h"

void signs_draw(Canvas *canvas, Font *font, const Map *map, const Camera *camera);
