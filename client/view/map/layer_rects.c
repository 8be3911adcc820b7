#include "client/view/map/layer_rects.h"

static inline Colour gradient_at(const LayerRect *rect, float part) {
    return colour_equal(rect->top, rect->bottom) ? rect->top
                                                 : colour_mix(rect->top, rect->bottom, part);
}

// The part of `whole` that lies in `cells`.
static inline LayerRect clip_rect(const LayerRect *whole, Rect cells) {
    const Rect area = rect_overlap(cells, whole->area);
    const Rect part = {(area.x - whole->area.x) / whole->area.width,
                       (area.y - whole->area.y) / whole->area.height,
                       area.width / whole->area.width, area.height / whole->area.height};
    const Rect uv = whole->uv;
    return (LayerRect){whole->fill_style,
                       area,
                       {uv.x + part.x * uv.width, uv.y + part.y * uv.height, part.width * uv.width,
                        part.height * uv.height},
                       gradient_at(whole, part.y),
                       gradient_at(whole, part.y + part.height)};
}

// Extends a rectangle just above, if one from `first` on matches: thin strips are slow to
// rasterise.
static void add_or_merge(LayerRects *rects, int32_t first, LayerRect rect) {
    for (int32_t i = first; i < rects->count; i++) {
        LayerRect *above = &rects->items[i];
        if (above->area.x == rect.area.x && above->area.width == rect.area.width &&
            above->area.y + above->area.height == rect.area.y) {
            above->area.height += rect.area.height;
            above->uv.height = rect.uv.y + rect.uv.height - above->uv.y;
            above->bottom = rect.bottom;
            return;
        }
    }
    *LIST_ADD(*rects) = rect;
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

static void add_visible_parts(LayerRects *rects, const OcclusionGrid *occlusion,
                              const LayerRect *whole) {
    if (rect_is_empty(rect_overlap(whole->area, occlusion->viewport))) {
        return;
    }
    const PixelRect cells = occlusion_grid_cells_under(occlusion, whole->area);
    if (count_hidden(occlusion, cells) == 0) {
        *LIST_ADD(*rects) = clip_rect(whole, occlusion->viewport);
        return;
    }
    const int32_t end = cells.x + cells.width;
    const int32_t first_rect = rects->count;
    for (int32_t row = cells.y; row < cells.y + cells.height; row++) {
        const bool *hidden = &occlusion->hidden.items[(ptrdiff_t)row * occlusion->columns];
        for (int32_t start = cells.x, column = start; column <= end; column++) {
            if (column < end && !hidden[column]) {
                continue;
            }
            if (column > start) {
                add_or_merge(rects, first_rect,
                             clip_rect(whole, occlusion_grid_cell_area(occlusion, start, row,
                                                                       column - start)));
            }
            start = column + 1;
        }
    }
}

// Each edge is rounded by itself, so that stretched neighbours still meet.
static LayerRect rect_of_slice(const SlicedTexture *sliced, Rect area, const ImageSlice *slice) {
    const PixelRect blocks = slice->blocks;
    const Vec2 near = {(float)(blocks.x * BLOCK_SIDE) / (float)sliced->width,
                       (float)(blocks.y * BLOCK_SIDE) / (float)sliced->height};
    const Vec2 far = {
        saturate((float)((blocks.x + blocks.width) * BLOCK_SIDE) / (float)sliced->width),
        saturate((float)((blocks.y + blocks.height) * BLOCK_SIDE) / (float)sliced->height)};
    const int32_t left = round_to_int(near.x * area.width);
    const int32_t top = round_to_int(near.y * area.height);
    const Rect uv = sliced->uv;
    const bool is_flat = slice->summary.colour.alpha != 0;
    const Colour colour = is_flat ? slice->summary.colour : COLOUR_WHITE;
    return (LayerRect){
        {is_flat ? NULL : sliced->texture, slice->summary.coverage == COVERAGE_OPAQUE},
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
    const PixelRect cells = occlusion_grid_cells_under(occlusion, area);
    if (sliced->texture == NULL || count_hidden(occlusion, cells) == cells.width * cells.height) {
        return;
    }
    for (int32_t i = 0; i < sliced->slices.count; i++) {
        const LayerRect rect = rect_of_slice(sliced, area, &sliced->slices.items[i]);
        add_visible_parts(rects, occlusion, &rect);
    }
}

void layer_rects_add_gradient(LayerRects *rects, const OcclusionGrid *occlusion, Rect area,
                              Colour top, Colour bottom) {
    add_visible_parts(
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
            rects->items[kept++] = clip_rect(&whole, style.clip);
        }
    }
    rects->count = kept;
}

static int by_fill_style(const void *a, const void *b) {
    const FillStyle first = ((const LayerRect *)a)->fill_style;
    const FillStyle second = ((const LayerRect *)b)->fill_style;
    if (first.texture != second.texture) {
        return (uintptr_t)first.texture < (uintptr_t)second.texture ? -1 : 1;
    }
    return first.opaque - second.opaque;
}

void layer_rects_batch(LayerRects *rects, int32_t first) {
    if (rects->count > first) {
        qsort(&rects->items[first], (size_t)(rects->count - first), sizeof(LayerRect),
              by_fill_style);
    }
}

void layer_rects_draw(const LayerRects *rects, Canvas *canvas) {
    for (int32_t i = rects->count - 1; i >= 0; i--) {
        const LayerRect *rect = &rects->items[i];
        const Rect area = rect->area;
        const Rect uv = rect->uv;
        const Vec2 far = {area.x + area.width, area.y + area.height};
        const Vec2 far_uv = {uv.x + uv.width, uv.y + uv.height};
        canvas_quad(canvas, rect->fill_style,
                    (Vertex[]){{{area.x, area.y}, rect->top, {uv.x, uv.y}},
                               {{far.x, area.y}, rect->top, {far_uv.x, uv.y}},
                               {far, rect->bottom, far_uv},
                               {{area.x, far.y}, rect->bottom, {uv.x, far_uv.y}}});
    }
}
