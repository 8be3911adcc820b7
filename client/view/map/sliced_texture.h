// An image in a texture, with a record of where it is empty, opaque or of one colour.
#pragma once

#include "client/platform/graphics/canvas.h"
#include "client/view/map/image_slicer.h"

// A zeroed one is empty.
typedef struct {
    SDL_Texture *texture; // borrowed; NULL if the image is blank
    Rect uv;
    int32_t width, height;
    int32_t columns, rows;
    uint8_t *coverages; // a Coverage for each block
    ImageSlices slices;
} SlicedTexture;

// Copies the image into the part of `texture` whose corner is at (x, y).
SlicedTexture sliced_texture_create(const Image *image, SDL_Texture *texture, int32_t x, int32_t y);
void sliced_texture_release(SlicedTexture *sliced);

// The coverage of the texture, stretched over `area`, where that overlaps `cell`.
Coverage sliced_texture_coverage(const SlicedTexture *sliced, Rect area, Rect cell);
