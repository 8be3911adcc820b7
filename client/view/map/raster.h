// Draws pictures and polygons into pixels in main memory.
#pragma once

#include "client/view/map/polygon.h"

typedef struct {
    MipLevel level; // the pixels, which show
    PixelRect area; // this part of the plane
    int64_t budget; // falls with each pixel drawn
} Raster;

// Stretches the picture over `place`, flipped by a cell's flags. Its edges are sharp, so pictures
// side by side meet without a seam.
void raster_blit(Raster *raster, const Mipmap *mipmap, PixelRect place, uint8_t flips, Texel tint);

// Without a mipmap it has its corners' colours alone.
void raster_polygon(Raster *raster, const Polygon *polygon, const Mipmap *mipmap);
