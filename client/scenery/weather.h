// Snow, pollen or dust in front of the scene. It keeps no state: each speck's place follows from
// the time.
#pragma once

#include "graphics/camera.h"
#include "graphics/canvas.h"
#include "scenery/theme.h"

// The texture of one speck, or NULL if there is no room.
SDL_Texture *weather_create_speck(Canvas *canvas);

void weather_draw(Canvas *canvas, SDL_Texture *speck, const Weather *weather, const Camera *camera,
                  Seconds time);
