#include "scenery/plate.h"

#include <string.h>

enum {
    CELLS_ACROSS = 80,  // about as many at any resolution, so that the layout costs the same
    MIN_CELL_SIDE = 16, // pixels
};

static void survey(Plate *plate, const Image *image) {
    plate->fills = NEW_ARRAY(uint8_t, plate->columns * plate->rows);
    Swatch *blocks = NEW_ARRAY(Swatch, plate->columns);
    for (int32_t row = 0; row < plate->rows; row++) {
        for (int32_t column = 0; column < plate->columns; column++) {
            blocks[column] = swatch_of_block(image, column, row);
            plate->fills[row * plate->columns + column] = (uint8_t)blocks[column].fill;
        }
        pieces_add_row(&plate->pieces, blocks, plate->columns, row);
    }
    free(blocks);
}

Plate plate_create(const Image *image, SDL_Texture *texture, int32_t x, int32_t y) {
    Plate plate = {.width = image->width,
                   .height = image->height,
                   .columns = (image->width + BLOCK_SIDE - 1) / BLOCK_SIDE,
                   .rows = (image->height + BLOCK_SIDE - 1) / BLOCK_SIDE};
    survey(&plate, image);
    int width = 0;
    int height = 0;
    if (plate.pieces.count > 0 && SDL_QueryTexture(texture, NULL, NULL, &width, &height) == 0) {
        texture_update(texture, image, x, y);
        plate.texture = texture;
        plate.uv = (Rect){((float)x + TEXEL_NUDGE) / (float)width,
                          ((float)y + TEXEL_NUDGE) / (float)height,
                          (float)image->width / (float)width, (float)image->height / (float)height};
    }
    return plate;
}

void plate_release(Plate *plate) {
    free(plate->fills);
    free(plate->pieces.items);
    *plate = (Plate){0};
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

Fill plate_fill(const Plate *plate, Rect area, Rect cell) {
    if (plate->texture == NULL) {
        return FILL_EMPTY;
    }
    const Vec2 side = {BLOCK_SIDE * area.width / (float)plate->width,
                       BLOCK_SIDE * area.height / (float)plate->height};
    const PixelRect blocks =
        squares_under(cell, (Vec2){area.x, area.y}, side, plate->columns, plate->rows);
    if (blocks.width <= 0 || blocks.height <= 0) {
        return FILL_EMPTY;
    }
    const Fill first = plate->fills[blocks.y * plate->columns + blocks.x];
    for (int32_t row = blocks.y; row < blocks.y + blocks.height; row++) {
        for (int32_t column = blocks.x; column < blocks.x + blocks.width; column++) {
            if (plate->fills[row * plate->columns + column] != first) {
                return FILL_PARTIAL;
            }
        }
    }
    return first;
}

void cover_reset(Cover *cover, Rect viewport) {
    const int32_t side = ceil_to_int(fmaxf(viewport.width, viewport.height) / CELLS_ACROSS);
    cover->viewport = viewport;
    cover->cell_side = MAX(side, MIN_CELL_SIDE);
    cover->columns = ceil_to_int(viewport.width / (float)cover->cell_side);
    cover->rows = ceil_to_int(viewport.height / (float)cover->cell_side);
    cover->hidden.count = cover->columns * cover->rows;
    LIST_RESERVE(cover->hidden, cover->hidden.count);
    memset(cover->hidden.items, 0, (size_t)cover->hidden.count * sizeof(bool));
}

void cover_release(Cover *cover) {
    free(cover->hidden.items);
    *cover = (Cover){0};
}

static PixelRect cells_under(const Cover *cover, Rect area) {
    const float side = (float)cover->cell_side;
    return squares_under(area, (Vec2){cover->viewport.x, cover->viewport.y}, (Vec2){side, side},
                         cover->columns, cover->rows);
}

// `count` cells in a row, in pixels.
static Rect cell_area(const Cover *cover, int32_t column, int32_t row, int32_t count) {
    const int32_t side = cover->cell_side;
    return rect_overlap((Rect){cover->viewport.x + (float)(column * side),
                               cover->viewport.y + (float)(row * side), (float)(count * side),
                               (float)side},
                        cover->viewport);
}

void cover_hide(Cover *cover, Rect area, FillProbe *probe, const void *layer) {
    const PixelRect cells = cells_under(cover, area);
    for (int32_t row = cells.y; row < cells.y + cells.height; row++) {
        for (int32_t column = cells.x; column < cells.x + cells.width; column++) {
            bool *hidden = &cover->hidden.items[row * cover->columns + column];
            *hidden = *hidden || probe(layer, cell_area(cover, column, row, 1)) == FILL_OPAQUE;
        }
    }
}

static inline Colour colour_down(const Patch *patch, float share) {
    return colour_equal(patch->top, patch->bottom) ? patch->top
                                                   : colour_mix(patch->top, patch->bottom, share);
}

// The piece of `whole` that lies in `cells`.
static inline Patch cut(const Patch *whole, Rect cells) {
    const Rect area = rect_overlap(cells, whole->area);
    const Rect share = {(area.x - whole->area.x) / whole->area.width,
                        (area.y - whole->area.y) / whole->area.height,
                        area.width / whole->area.width, area.height / whole->area.height};
    const Rect uv = whole->uv;
    return (Patch){whole->paint,
                   area,
                   {uv.x + share.x * uv.width, uv.y + share.y * uv.height, share.width * uv.width,
                    share.height * uv.height},
                   colour_down(whole, share.y),
                   colour_down(whole, share.y + share.height)};
}

// Lengthens a patch just above, if one from `first` on matches: thin strips are slow to rasterise.
static void add_patch(Patches *patches, int32_t first, Patch patch) {
    for (int32_t i = first; i < patches->count; i++) {
        Patch *above = &patches->items[i];
        if (above->area.x == patch.area.x && above->area.width == patch.area.width &&
            above->area.y + above->area.height == patch.area.y) {
            above->area.height += patch.area.height;
            above->uv.height = patch.uv.y + patch.uv.height - above->uv.y;
            above->bottom = patch.bottom;
            return;
        }
    }
    *LIST_ADD(*patches) = patch;
}

static int32_t count_hidden(const Cover *cover, PixelRect cells) {
    int32_t count = 0;
    for (int32_t row = cells.y; row < cells.y + cells.height; row++) {
        for (int32_t column = cells.x; column < cells.x + cells.width; column++) {
            count += cover->hidden.items[row * cover->columns + column];
        }
    }
    return count;
}

static void add_unhidden(Patches *patches, const Cover *cover, const Patch *whole) {
    if (rect_is_empty(rect_overlap(whole->area, cover->viewport))) {
        return;
    }
    const PixelRect cells = cells_under(cover, whole->area);
    if (count_hidden(cover, cells) == 0) {
        *LIST_ADD(*patches) = cut(whole, cover->viewport);
        return;
    }
    const int32_t end = cells.x + cells.width;
    const int32_t first_patch = patches->count;
    for (int32_t row = cells.y; row < cells.y + cells.height; row++) {
        const bool *hidden = &cover->hidden.items[(ptrdiff_t)row * cover->columns];
        for (int32_t start = cells.x, column = start; column <= end; column++) {
            if (column < end && !hidden[column]) {
                continue;
            }
            if (column > start) {
                add_patch(patches, first_patch,
                          cut(whole, cell_area(cover, start, row, column - start)));
            }
            start = column + 1;
        }
    }
}

// Each edge is rounded by itself, so that stretched neighbours still meet.
static Patch place_piece(const Plate *plate, Rect area, const Piece *piece) {
    const PixelRect blocks = piece->blocks;
    const Vec2 near = {(float)(blocks.x * BLOCK_SIDE) / (float)plate->width,
                       (float)(blocks.y * BLOCK_SIDE) / (float)plate->height};
    const Vec2 far = {
        saturate((float)((blocks.x + blocks.width) * BLOCK_SIDE) / (float)plate->width),
        saturate((float)((blocks.y + blocks.height) * BLOCK_SIDE) / (float)plate->height)};
    const int32_t left = round_to_int(near.x * area.width);
    const int32_t top = round_to_int(near.y * area.height);
    const Rect uv = plate->uv;
    const bool is_flat = piece->swatch.colour.alpha != 0;
    const Colour colour = is_flat ? piece->swatch.colour : COLOUR_WHITE;
    return (Patch){{is_flat ? NULL : plate->texture, piece->swatch.fill == FILL_OPAQUE},
                   {area.x + (float)left, area.y + (float)top,
                    (float)(round_to_int(far.x * area.width) - left),
                    (float)(round_to_int(far.y * area.height) - top)},
                   {uv.x + near.x * uv.width, uv.y + near.y * uv.height,
                    (far.x - near.x) * uv.width, (far.y - near.y) * uv.height},
                   colour,
                   colour};
}

void patches_add_plate(Patches *patches, const Cover *cover, const Plate *plate, Rect area) {
    const PixelRect cells = cells_under(cover, area);
    if (plate->texture == NULL || count_hidden(cover, cells) == cells.width * cells.height) {
        return;
    }
    for (int32_t i = 0; i < plate->pieces.count; i++) {
        const Patch patch = place_piece(plate, area, &plate->pieces.items[i]);
        add_unhidden(patches, cover, &patch);
    }
}

void patches_add_gradient(Patches *patches, const Cover *cover, Rect area, Colour top,
                          Colour bottom) {
    add_unhidden(patches, cover,
                 &(Patch){.paint.opaque = true, .area = area, .top = top, .bottom = bottom});
}

void patches_finish(Patches *patches, int32_t first, Finish finish) {
    int32_t kept = first;
    for (int32_t i = first; i < patches->count; i++) {
        Patch whole = patches->items[i];
        whole.paint.opaque &= finish.tint.alpha == 255;
        whole.top = whole.bottom = colour_tint(whole.top, finish.tint);
        if (!rect_is_empty(rect_overlap(whole.area, finish.clip))) {
            patches->items[kept++] = cut(&whole, finish.clip);
        }
    }
    patches->count = kept;
}

static int by_paint(const void *a, const void *b) {
    const Paint first = ((const Patch *)a)->paint;
    const Paint second = ((const Patch *)b)->paint;
    if (first.texture != second.texture) {
        return (uintptr_t)first.texture < (uintptr_t)second.texture ? -1 : 1;
    }
    return first.opaque - second.opaque;
}

void patches_group(Patches *patches, int32_t first) {
    if (patches->count > first) {
        qsort(&patches->items[first], (size_t)(patches->count - first), sizeof(Patch), by_paint);
    }
}

void patches_draw(const Patches *patches, Canvas *canvas) {
    for (int32_t i = patches->count - 1; i >= 0; i--) {
        const Patch *patch = &patches->items[i];
        const Rect area = patch->area;
        const Rect uv = patch->uv;
        const Vec2 far = {area.x + area.width, area.y + area.height};
        const Vec2 far_uv = {uv.x + uv.width, uv.y + uv.height};
        canvas_quad(canvas, patch->paint,
                    (Vertex[]){{{area.x, area.y}, patch->top, {uv.x, uv.y}},
                               {{far.x, area.y}, patch->top, {far_uv.x, uv.y}},
                               {far, patch->bottom, far_uv},
                               {{area.x, far.y}, patch->bottom, {uv.x, far_uv.y}}});
    }
}
