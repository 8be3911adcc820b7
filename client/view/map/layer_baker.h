// Bakes any rectangle of some static design layers into an image. The result depends only on the
// layers and the scale, so separately baked chunks meet without a seam.
#pragma once

#include "client/view/map/map_textures.h"

// Consecutive layers of a design, which move as one.
typedef struct {
    const Design *design;
    MapTextures *textures;
    const DesignLayer *layers;
    int32_t count;
} LayerBaker;

// A new image of `area`, which is in pixels, at `scale` to a unit, from the origin that the layers'
// offsets count from. Their parallax, clip, envelopes and animated tiles are left to the caller.
Image layer_baker_paint(const LayerBaker *baker, float scale, PixelRect area);

typedef struct {
    float scale;
    PixelRect area;
    int64_t time_ms;
    bool includes_still;
    int64_t *budget; // falls with each cell looked at
} TileSearch;

typedef void TileVisitor(DesignCell cell, PixelRect target, void *data);

// Visits the current frame of each wanted tile of the last layer that may touch the area, with
// the pixels that layer_baker_paint would give it if it were still.
void layer_baker_visit_tiles(const LayerBaker *baker, const TileSearch *search, TileVisitor *visit,
                             void *data);
