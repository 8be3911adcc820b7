#include "client/view/map/image_slicer.h"

// The blocks in a row that save more time than a piece of their own takes.
enum { MIN_FLAT_RUN = 2, MIN_OPAQUE_RUN = 10 };

BlockSummary block_summary(const Image *image, int32_t column, int32_t row) {
    const int32_t left = column * BLOCK_SIDE;
    const int32_t top = row * BLOCK_SIDE;
    const Colour first = *image_at(image, left, top);
    bool is_flat = true;
    uint8_t any = 0;
    uint8_t all = 255;
    for (int32_t y = top; y < MIN(top + BLOCK_SIDE, image->height); y++) {
        for (int32_t x = left; x < MIN(left + BLOCK_SIDE, image->width); x++) {
            const Colour pixel = *image_at(image, x, y);
            any |= pixel.alpha;
            all &= pixel.alpha;
            is_flat &= colour_equal(pixel, first);
        }
    }
    if (any == 0) {
        return (BlockSummary){.coverage = COVERAGE_EMPTY};
    }
    // Shapes that meet in an SVG can leave the last bit short.
    return (BlockSummary){all >= 254 ? COVERAGE_OPAQUE : COVERAGE_PARTIAL,
                          is_flat ? first : (Colour){0}};
}

static bool swatch_equal(BlockSummary a, BlockSummary b) {
    return a.coverage == b.coverage && colour_equal(a.colour, b.colour);
}

static int32_t run_length(const BlockSummary *blocks, int32_t count) {
    int32_t length = 1;
    while (length < count && swatch_equal(blocks[length], blocks[0])) {
        length++;
    }
    return length;
}

static void forget_short_flats(BlockSummary *blocks, int32_t count) {
    for (int32_t at = 0, length = 0; at < count; at += length) {
        length = run_length(&blocks[at], count - at);
        for (int32_t i = at; length < MIN_FLAT_RUN && i < at + length; i++) {
            blocks[i].colour = (Colour){0};
        }
    }
}

static void forget_short_opaques(BlockSummary *blocks, int32_t count) {
    for (int32_t at = 0, length = 0; at < count; at += length) {
        length = run_length(&blocks[at], count - at);
        const bool is_short = length < MIN_OPAQUE_RUN &&
                              swatch_equal(blocks[at], (BlockSummary){.coverage = COVERAGE_OPAQUE});
        for (int32_t i = at; is_short && i < at + length; i++) {
            blocks[i].coverage = COVERAGE_PARTIAL;
        }
    }
}

// Lengthens the piece just above, if it matches.
static void add_piece(ImageSlices *slices, ImageSlice piece) {
    for (int32_t i = slices->count - 1; i >= 0; i--) {
        PixelRect *above = &slices->items[i].blocks;
        if (above->y + above->height == piece.blocks.y && above->x == piece.blocks.x &&
            above->width == piece.blocks.width &&
            swatch_equal(slices->items[i].summary, piece.summary)) {
            above->height++;
            return;
        }
    }
    *LIST_ADD(*slices) = piece;
}

void image_slices_add_row(ImageSlices *slices, BlockSummary *blocks, int32_t columns, int32_t row) {
    forget_short_flats(blocks, columns);
    forget_short_opaques(blocks, columns);
    for (int32_t at = 0, length = 0; at < columns; at += length) {
        length = run_length(&blocks[at], columns - at);
        if (blocks[at].coverage != COVERAGE_EMPTY) {
            add_piece(slices, (ImageSlice){{at, row, length, 1}, blocks[at]});
        }
    }
}
