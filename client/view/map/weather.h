// Snow, pollen or dust in front of the scene. It keeps no state: each particle's position is
// computed from the time.
#pragma once

#include "client/platform/graphics/camera.h"
#include "client/platform/graphics/canvas.h"
#include "client/view/map/theme.h"

// The texture of one particle, or NULL if there is no room.
SDL_Texture *weather_create_texture(Canvas *canvas);

void weather_draw(Canvas *canvas, SDL_Texture *texture, const Weather *weather,
                  const Camera *camera, Seconds time);
