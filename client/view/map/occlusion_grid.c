#include "client/view/map/occlusion_grid.h"

#include <string.h>

enum {
    CELLS_ACROSS = 80,  // about as many at any resolution, so that the layout costs the same
    MIN_CELL_SIDE = 16, // pixels
};

void occlusion_grid_reset(OcclusionGrid *occlusion, Rect viewport) {
    const int32_t side = ceil_to_int(fmaxf(viewport.width, viewport.height) / CELLS_ACROSS);
    occlusion->viewport = viewport;
    occlusion->cell_side = MAX(side, MIN_CELL_SIDE);
    occlusion->columns = ceil_to_int(viewport.width / (float)occlusion->cell_side);
    occlusion->rows = ceil_to_int(viewport.height / (float)occlusion->cell_side);
    occlusion->hidden.count = occlusion->columns * occlusion->rows;
    LIST_RESERVE(occlusion->hidden, occlusion->hidden.count);
    memset(occlusion->hidden.items, 0, (size_t)occlusion->hidden.count * sizeof(bool));
}

void occlusion_grid_release(OcclusionGrid *occlusion) {
    free(occlusion->hidden.items);
    *occlusion = (OcclusionGrid){0};
}

PixelRect occlusion_grid_cells_under(const OcclusionGrid *occlusion, Rect area) {
    const float side = (float)occlusion->cell_side;
    return grid_cells_under(area, (Vec2){occlusion->viewport.x, occlusion->viewport.y},
                            (Vec2){side, side}, occlusion->columns, occlusion->rows);
}

Rect occlusion_grid_cell_area(const OcclusionGrid *occlusion, int32_t column, int32_t row,
                              int32_t count) {
    const int32_t side = occlusion->cell_side;
    return rect_overlap((Rect){occlusion->viewport.x + (float)(column * side),
                               occlusion->viewport.y + (float)(row * side), (float)(count * side),
                               (float)side},
                        occlusion->viewport);
}

void occlusion_grid_hide(OcclusionGrid *occlusion, Rect area, CoverageProbe *probe,
                         const void *layer) {
    const PixelRect cells = occlusion_grid_cells_under(occlusion, area);
    for (int32_t row = cells.y; row < cells.y + cells.height; row++) {
        for (int32_t column = cells.x; column < cells.x + cells.width; column++) {
            bool *hidden = &occlusion->hidden.items[row * occlusion->columns + column];
            *hidden = *hidden || probe(layer, occlusion_grid_cell_area(occlusion, column, row,
                                                                       1)) == COVERAGE_OPAQUE;
        }
    }
}
