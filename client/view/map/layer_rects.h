// The visible rectangles of map layers, ready to draw. Empty and hidden parts are left out, opaque
// parts are drawn without blending, and parts of one colour without their texture.
#pragma once

#include "client/view/map/occlusion_grid.h"
#include "client/view/map/sliced_texture.h"

typedef struct {
    FillStyle fill_style;
    Rect area, uv;
    Colour top, bottom;
} LayerRect;

// The visible rectangles of some layers, nearest first.
typedef LIST(LayerRect) LayerRects;

// How a layer is shown.
typedef struct {
    Rect clip; // on whole pixels
    Colour tint;
} LayerStyle;

// Both add what is not hidden, behind all that came before. `area` lies on whole pixels.
void layer_rects_add_texture(LayerRects *rects, const OcclusionGrid *occlusion,
                             const SlicedTexture *sliced, Rect area);
void layer_rects_add_gradient(LayerRects *rects, const OcclusionGrid *occlusion, Rect area,
                              Colour top, Colour bottom);

// Clips and tints the textured rectangles from `first` on.
void layer_rects_apply_style(LayerRects *rects, int32_t first, LayerStyle style);

// Sorts the rectangles from `first` on, which must not overlap, into as few batches as possible.
void layer_rects_batch(LayerRects *rects, int32_t first);

// From back to front.
void layer_rects_draw(const LayerRects *rects, Canvas *canvas);
