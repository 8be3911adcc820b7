// Paints any rectangle of some still design layers in main memory. The result depends only on the
// layers and the scale, so pieces painted apart meet without a seam.
#pragma once

#include "scenery/artwork.h"

// Consecutive layers of a design, which move as one.
typedef struct {
    const Design *design;
    Artwork *artwork;
    const DesignLayer *layers;
    int32_t count;
} Bake;

// A new image of `area`, which is in pixels, at `scale` to a unit, from the origin that the layers'
// offsets count from. Their parallax, clip and envelopes are left to the caller.
Image bake_paint(const Bake *bake, float scale, PixelRect area);
