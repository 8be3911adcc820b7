// Takes pixels over from SDL.
#pragma once

#include "client/platform/graphics/image.h"

#include <SDL_surface.h>

// Copies the surface and frees it. NULL gives an empty image.
Image image_from_surface(SDL_Surface *surface);
