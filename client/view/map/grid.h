// The faint grid of dots between the backdrop and the terrain, which shows speed in open sky.
#pragma once

#include "client/platform/graphics/camera.h"
#include "client/platform/graphics/canvas.h"

// The cached pattern: one cell, with a dot in its top left corner. NULL if there is no room.
SDL_Texture *grid_create_pattern(Canvas *canvas);

// The pattern is scaled by the scaling factor, and its opacity is that times `base_alpha`.
void grid_draw(Canvas *canvas, SDL_Texture *pattern, const Camera *camera, Colour colour,
               float base_alpha);
