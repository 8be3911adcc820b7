// Occlusion culling for map layers. Without a GPU each full-screen layer costs milliseconds, so
// layers are laid out from front to back over a coarse grid, and hidden cells are not drawn.
#pragma once

#include "client/view/map/image_slicer.h"

// Which cells of a viewport nearer layers have hidden. Start from a zeroed one.
typedef struct {
    Rect viewport;
    int32_t cell_side, columns, rows;
    LIST(bool) hidden;
} OcclusionGrid;

// Starts a frame, with nothing hidden.
void occlusion_grid_reset(OcclusionGrid *occlusion, Rect viewport);
void occlusion_grid_release(OcclusionGrid *occlusion);

// The coverage of a layer over `cell`, which is in pixels.
typedef Coverage CoverageProbe(const void *layer, Rect cell);

// Hides the cells over which the layer is opaque. Call it after laying all of the layer out.
void occlusion_grid_hide(OcclusionGrid *occlusion, Rect area, CoverageProbe *probe,
                         const void *layer);

// The cells that `area` touches.
PixelRect occlusion_grid_cells_under(const OcclusionGrid *occlusion, Rect area);

// `count` cells in a row, in pixels.
Rect occlusion_grid_cell_area(const OcclusionGrid *occlusion, int32_t column, int32_t row,
                              int32_t count);

// The cells that `area` touches in a grid of `columns` by `rows`, with its corner at `origin`.
static inline PixelRect grid_cells_under(Rect area, Vec2 origin, Vec2 side, int32_t columns,
                                         int32_t rows) {
    const int32_t left = (int32_t)(MAX(area.x - origin.x, 0) / side.x);
    const int32_t top = (int32_t)(MAX(area.y - origin.y, 0) / side.y);
    const int32_t right = ceil_to_int((area.x + area.width - origin.x) / side.x);
    const int32_t bottom = ceil_to_int((area.y + area.height - origin.y) / side.y);
    return (PixelRect){left, top, MIN(right, columns) - left, MIN(bottom, rows) - top};
}
