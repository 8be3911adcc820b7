// A design's images, decoded. Their mipmaps and textures are made when first asked for.
#pragma once

#include "graphics/canvas.h"
#include "map/design.h"
#include "scenery/mipmap.h"

typedef struct Artwork Artwork;

typedef struct {
    SDL_Texture *texture; // NULL if the image is blank or the renderer has no room
    Rect visible;         // the part that is not transparent, from 0 to 1
} ArtTexture;

// Decodes the images that the layers use, and fails if one is missing, damaged or too large. The
// canvas and the design are borrowed until it is destroyed.
Artwork *artwork_create(Canvas *canvas, const Design *design, Error *error);
void artwork_destroy(Artwork *artwork);
void artwork_release_textures(Artwork *artwork);

// Each takes an image that some layer uses, and gives what the artwork goes on owning.
const Mipmap *artwork_whole(Artwork *artwork, int32_t image);
const Mipmap *artwork_tile(Artwork *artwork, DesignCell cell);
ArtTexture artwork_texture(Artwork *artwork, int32_t image, int32_t level);

// The furthest that any tile reaches from the corner of its cell, in its image's pixels.
int32_t artwork_tile_reach(const Artwork *artwork);
