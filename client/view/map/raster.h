// A software rasteriser for images and polygons.
#pragma once

#include "client/view/map/polygon.h"

typedef struct {
    MipLevel level; // the pixels
    PixelRect area; // what they show
    int64_t budget; // falls with each pixel drawn
} Raster;

// Stretches the image over `target`, flipped by a cell's flags. Its edges are sharp, so images side
// by side meet without a seam.
void raster_blit(Raster *raster, const Mipmap *mipmap, PixelRect target, uint8_t flips, Texel tint);

// Without a mipmap it has its corners' colours alone.
void raster_polygon(Raster *raster, const Polygon *polygon, const Mipmap *mipmap);
