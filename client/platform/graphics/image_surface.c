#include "client/platform/graphics/image_surface.h"

Image image_from_surface(SDL_Surface *surface) {
    SDL_Surface *rgba = surface;
    if (surface != NULL && surface->format->format != SDL_PIXELFORMAT_RGBA32) {
        rgba = SDL_ConvertSurfaceFormat(surface, SDL_PIXELFORMAT_RGBA32, 0);
        SDL_FreeSurface(surface);
    }
    if (rgba == NULL) {
        return (Image){0};
    }
    const Image padded = {rgba->pitch / (int32_t)sizeof(Colour), rgba->h, rgba->pixels};
    const Image image = image_crop(&padded, (PixelRect){0, 0, rgba->w, rgba->h});
    SDL_FreeSurface(rgba);
    return image;
}
