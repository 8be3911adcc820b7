// Large pictures, drawn with as few pixels as possible. Without a GPU each full-screen layer costs
// milliseconds, so layers are first laid out from front to back over a coarse grid of cells. What
// is empty or hidden is never drawn, what is opaque is drawn without blending, and what is of one
// colour is drawn without its texture.
#pragma once

#include "client/platform/graphics/canvas.h"
#include "client/view/map/image_slicer.h"
#include "shared/base/memory.h"

// A picture in a texture, which knows where it is empty or opaque. A zeroed plate is empty.
typedef struct {
    SDL_Texture *texture; // borrowed; NULL if the picture is blank
    Rect uv;
    int32_t width, height;
    int32_t columns, rows;
    uint8_t *coverages; // a Fill for each block
    ImageSlices slices;
} SlicedTexture;

// Which cells of a viewport nearer layers have hidden. Start from a zeroed one.
typedef struct {
    Rect viewport;
    int32_t cell_side, columns, rows;
    LIST(bool) hidden;
} OcclusionGrid;

typedef struct {
    FillStyle fill_style;
    Rect area, uv;
    Colour top, bottom;
} LayerRect;

// The visible pieces of some layers, nearest first.
typedef LIST(LayerRect) LayerRects;

// How a layer is shown.
typedef struct {
    Rect clip; // on whole pixels
    Colour tint;
} LayerStyle;

// The part that they share, which may be empty.
static inline Rect rect_overlap(Rect a, Rect b) {
    const float left = MAX(a.x, b.x);
    const float top = MAX(a.y, b.y);
    return (Rect){left, top, MIN(a.x + a.width, b.x + b.width) - left,
                  MIN(a.y + a.height, b.y + b.height) - top};
}

static inline bool rect_is_empty(Rect rect) {
    return rect.width <= 0 || rect.height <= 0;
}

// Copies the image into the part of `texture` whose corner is at (x, y).
SlicedTexture sliced_texture_create(const Image *image, SDL_Texture *texture, int32_t x, int32_t y);
void sliced_texture_release(SlicedTexture *sliced);

// Starts a frame, with nothing hidden.
void occlusion_grid_reset(OcclusionGrid *occlusion, Rect viewport);
void occlusion_grid_release(OcclusionGrid *occlusion);

// The fill of a layer over `cell`, which is in pixels.
typedef Coverage CoverageProbe(const void *layer, Rect cell);

// Hides the cells over which the layer is opaque. Call it after laying all of the layer out.
void occlusion_grid_hide(OcclusionGrid *occlusion, Rect area, CoverageProbe *probe,
                         const void *layer);

// The fill of the plate, stretched over `area`, where that overlaps `cell`.
Coverage sliced_texture_coverage(const SlicedTexture *sliced, Rect area, Rect cell);

// Both add what is not hidden, behind all that came before. `area` lies on whole pixels.
void layer_rects_add_texture(LayerRects *rects, const OcclusionGrid *occlusion,
                             const SlicedTexture *sliced, Rect area);
void layer_rects_add_gradient(LayerRects *rects, const OcclusionGrid *occlusion, Rect area,
                              Colour top, Colour bottom);

// Clips and tints the plates' patches from `first` on.
void layer_rects_apply_style(LayerRects *rects, int32_t first, LayerStyle style);

// Reorders the patches from `first` on, which must not overlap, into as few batches as can be.
void layer_rects_batch(LayerRects *rects, int32_t first);

// From back to front.
void layer_rects_draw(const LayerRects *rects, Canvas *canvas);
