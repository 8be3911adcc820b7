#include "client/view/map/layer_occlusion.h"

#include <string.h>

enum {
    CELLS_ACROSS = 80,  // about as many at any resolution, so that the layout costs the same
    MIN_CELL_SIDE = 16, // pixels
};

static void survey(SlicedTexture *sliced, const Image *image) {
    sliced->coverages = NEW_ARRAY(uint8_t, sliced->columns * sliced->rows);
    BlockSummary *blocks = NEW_ARRAY(BlockSummary, sliced->columns);
    for (int32_t row = 0; row < sliced->rows; row++) {
        for (int32_t column = 0; column < sliced->columns; column++) {
            blocks[column] = block_summary(image, column, row);
            sliced->coverages[row * sliced->columns + column] = (uint8_t)blocks[column].coverage;
        }
        image_slices_add_row(&sliced->slices, blocks, sliced->columns, row);
    }
    free(blocks);
}

SlicedTexture sliced_texture_create(const Image *image, SDL_Texture *texture, int32_t x,
                                    int32_t y) {
    SlicedTexture sliced = {.width = image->width,
                            .height = image->height,
                            .columns = (image->width + BLOCK_SIDE - 1) / BLOCK_SIDE,
                            .rows = (image->height + BLOCK_SIDE - 1) / BLOCK_SIDE};
    survey(&sliced, image);
    int width = 0;
    int height = 0;
    if (sliced.slices.count > 0 && SDL_QueryTexture(texture, NULL, NULL, &width, &height) == 0) {
        texture_update(texture, image, x, y);
        sliced.texture = texture;
        sliced.uv = (Rect){
            ((float)x + TEXEL_NUDGE) / (float)width, ((float)y + TEXEL_NUDGE) / (float)height,
            (float)image->width / (float)width, (float)image->height / (float)height};
    }
    return sliced;
}

void sliced_texture_release(SlicedTexture *sliced) {
    free(sliced->coverages);
    free(sliced->slices.items);
    *sliced = (SlicedTexture){0};
}

// The squares that `area` touches in a grid of `columns` by `rows`, with its corner at `origin`.
static inline PixelRect squares_under(Rect area, Vec2 origin, Vec2 side, int32_t columns,
                                      int32_t rows) {
    const int32_t left = (int32_t)(MAX(area.x - origin.x, 0) / side.x);
    const int32_t top = (int32_t)(MAX(area.y - origin.y, 0) / side.y);
    const int32_t right = ceil_to_int((area.x + area.width - origin.x) / side.x);
    const int32_t bottom = ceil_to_int((area.y + area.height - origin.y) / side.y);
    return (PixelRect){left, top, MIN(right, columns) - left, MIN(bottom, rows) - top};
}

Coverage sliced_texture_coverage(const SlicedTexture *sliced, Rect area, Rect cell) {
    if (sliced->texture == NULL) {
        return COVERAGE_EMPTY;
    }
    const Vec2 side = {BLOCK_SIDE * area.width / (float)sliced->width,
                       BLOCK_SIDE * area.height / (float)sliced->height};
    const PixelRect blocks =
        squares_under(cell, (Vec2){area.x, area.y}, side, sliced->columns, sliced->rows);
    if (blocks.width <= 0 || blocks.height <= 0) {
        return COVERAGE_EMPTY;
    }
    const Coverage first = sliced->coverages[blocks.y * sliced->columns + blocks.x];
    for (int32_t row = blocks.y; row < blocks.y + blocks.height; row++) {
        for (int32_t column = blocks.x; column < blocks.x + blocks.width; column++) {
            if (sliced->coverages[row * sliced->columns + column] != first) {
                return COVERAGE_PARTIAL;
            }
        }
    }
    return first;
}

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

static PixelRect cells_under(const OcclusionGrid *occlusion, Rect area) {
    const float side = (float)occlusion->cell_side;
    return squares_under(area, (Vec2){occlusion->viewport.x, occlusion->viewport.y},
                         (Vec2){side, side}, occlusion->columns, occlusion->rows);
}

// `count` cells in a row, in pixels.
static Rect cell_area(const OcclusionGrid *occlusion, int32_t column, int32_t row, int32_t count) {
    const int32_t side = occlusion->cell_side;
    return rect_overlap((Rect){occlusion->viewport.x + (float)(column * side),
                               occlusion->viewport.y + (float)(row * side), (float)(count * side),
                               (float)side},
                        occlusion->viewport);
}

void occlusion_grid_hide(OcclusionGrid *occlusion, Rect area, CoverageProbe *probe,
                         const void *layer) {
    const PixelRect cells = cells_under(occlusion, area);
    for (int32_t row = cells.y; row < cells.y + cells.height; row++) {
        for (int32_t column = cells.x; column < cells.x + cells.width; column++) {
            bool *hidden = &occlusion->hidden.items[row * occlusion->columns + column];
            *hidden =
                *hidden || probe(layer, cell_area(occlusion, column, row, 1)) == COVERAGE_OPAQUE;
        }
    }
}

static inline Colour colour_down(const LayerRect *layer_rect, float share) {
    return colour_equal(layer_rect->top, layer_rect->bottom)
               ? layer_rect->top
               : colour_mix(layer_rect->top, layer_rect->bottom, share);
}

// The piece of `whole` that lies in `cells`.
static inline LayerRect cut(const LayerRect *whole, Rect cells) {
    const Rect area = rect_overlap(cells, whole->area);
    const Rect share = {(area.x - whole->area.x) / whole->area.width,
                        (area.y - whole->area.y) / whole->area.height,
                        area.width / whole->area.width, area.height / whole->area.height};
    const Rect uv = whole->uv;
    return (LayerRect){whole->fill_style,
                       area,
                       {uv.x + share.x * uv.width, uv.y + share.y * uv.height,
                        share.width * uv.width, share.height * uv.height},
                       colour_down(whole, share.y),
                       colour_down(whole, share.y + share.height)};
}

// Lengthens a patch just above, if one from `first` on matches: thin strips are slow to rasterise.
static void add_patch(LayerRects *rects, int32_t first, LayerRect layer_rect) {
    for (int32_t i = first; i < rects->count; i++) {
        LayerRect *above = &rects->items[i];
        if (above->area.x == layer_rect.area.x && above->area.width == layer_rect.area.width &&
            above->area.y + above->area.height == layer_rect.area.y) {
            above->area.height += layer_rect.area.height;
            above->uv.height = layer_rect.uv.y + layer_rect.uv.height - above->uv.y;
            above->bottom = layer_rect.bottom;
            return;
        }
    }
    *LIST_ADD(*rects) = layer_rect;
}

static int32_t count_hidden(const OcclusionGrid *occlusion, PixelRect cells) {
    int32_t count = 0;
    for (int32_t row = cells.y; row < cells.y + cells.height; row++) {
        for (int32_t column = cells.x; column < cells.x + cells.width; column++) {
            count += occlusion->hidden.items[row * occlusion->columns + column];
        }
    }
    return count;
}

static void add_unhidden(LayerRects *rects, const OcclusionGrid *occlusion,
                         const LayerRect *whole) {
    if (rect_is_empty(rect_overlap(whole->area, occlusion->viewport))) {
        return;
    }
    const PixelRect cells = cells_under(occlusion, whole->area);
    if (count_hidden(occlusion, cells) == 0) {
        *LIST_ADD(*rects) = cut(whole, occlusion->viewport);
        return;
    }
    const int32_t end = cells.x + cells.width;
    const int32_t first_patch = rects->count;
    for (int32_t row = cells.y; row < cells.y + cells.height; row++) {
        const bool *hidden = &occlusion->hidden.items[(ptrdiff_t)row * occlusion->columns];
        for (int32_t start = cells.x, column = start; column <= end; column++) {
            if (column < end && !hidden[column]) {
                continue;
            }
            if (column > start) {
                add_patch(rects, first_patch,
                          cut(whole, cell_area(occlusion, start, row, column - start)));
            }
            start = column + 1;
        }
    }
}

// Each edge is rounded by itself, so that stretched neighbours still meet.
static LayerRect place_piece(const SlicedTexture *sliced, Rect area, const ImageSlice *piece) {
    const PixelRect blocks = piece->blocks;
    const Vec2 near = {(float)(blocks.x * BLOCK_SIDE) / (float)sliced->width,
                       (float)(blocks.y * BLOCK_SIDE) / (float)sliced->height};
    const Vec2 far = {
        saturate((float)((blocks.x + blocks.width) * BLOCK_SIDE) / (float)sliced->width),
        saturate((float)((blocks.y + blocks.height) * BLOCK_SIDE) / (float)sliced->height)};
    const int32_t left = round_to_int(near.x * area.width);
    const int32_t top = round_to_int(near.y * area.height);
    const Rect uv = sliced->uv;
    const bool is_flat = piece->summary.colour.alpha != 0;
    const Colour colour = is_flat ? piece->summary.colour : COLOUR_WHITE;
    return (LayerRect){
        {is_flat ? NULL : sliced->texture, piece->summary.coverage == COVERAGE_OPAQUE},
        {area.x + (float)left, area.y + (float)top,
         (float)(round_to_int(far.x * area.width) - left),
         (float)(round_to_int(far.y * area.height) - top)},
        {uv.x + near.x * uv.width, uv.y + near.y * uv.height, (far.x - near.x) * uv.width,
         (far.y - near.y) * uv.height},
        colour,
        colour};
}

void layer_rects_add_texture(LayerRects *rects, const OcclusionGrid *occlusion,
                             const SlicedTexture *sliced, Rect area) {
    const PixelRect cells = cells_under(occlusion, area);
    if (sliced->texture == NULL || count_hidden(occlusion, cells) == cells.width * cells.height) {
        return;
    }
    for (int32_t i = 0; i < sliced->slices.count; i++) {
        const LayerRect layer_rect = place_piece(sliced, area, &sliced->slices.items[i]);
        add_unhidden(rects, occlusion, &layer_rect);
    }
}

void layer_rects_add_gradient(LayerRects *rects, const OcclusionGrid *occlusion, Rect area,
                              Colour top, Colour bottom) {
    add_unhidden(
        rects, occlusion,
        &(LayerRect){.fill_style.opaque = true, .area = area, .top = top, .bottom = bottom});
}

void layer_rects_apply_style(LayerRects *rects, int32_t first, LayerStyle style) {
    int32_t kept = first;
    for (int32_t i = first; i < rects->count; i++) {
        LayerRect whole = rects->items[i];
        whole.fill_style.opaque &= style.tint.alpha == 255;
        whole.top = whole.bottom = colour_tint(whole.top, style.tint);
        if (!rect_is_empty(rect_overlap(whole.area, style.clip))) {
            rects->items[kept++] = cut(&whole, style.clip);
        }
    }
    rects->count = kept;
}

static int by_paint(const void *a, const void *b) {
    const FillStyle first = ((const LayerRect *)a)->fill_style;
    const FillStyle second = ((const LayerRect *)b)->fill_style;
    if (first.texture != second.texture) {
        return (uintptr_t)first.texture < (uintptr_t)second.texture ? -1 : 1;
    }
    return first.opaque - second.opaque;
}

void layer_rects_batch(LayerRects *rects, int32_t first) {
    if (rects->count > first) {
        qsort(&rects->items[first], (size_t)(rects->count - first), sizeof(LayerRect), by_paint);
    }
}

void layer_rects_draw(const LayerRects *rects, Canvas *canvas) {
    for (int32_t i = rects->count - 1; i >= 0; i--) {
        const LayerRect *layer_rect = &rects->items[i];
        const Rect area = layer_rect->area;
        const Rect uv = layer_rect->uv;
        const Vec2 far = {area.x + area.width, area.y + area.height};
        const Vec2 far_uv = {uv.x + uv.width, uv.y + uv.height};
        canvas_quad(canvas, layer_rect->fill_style,
                    (Vertex[]){{{area.x, area.y}, layer_rect->top, {uv.x, uv.y}},
                               {{far.x, area.y}, layer_rect->top, {far_uv.x, uv.y}},
                               {far, layer_rect->bottom, far_uv},
                               {{area.x, far.y}, layer_rect->bottom, {uv.x, far_uv.y}}});
    }
}
