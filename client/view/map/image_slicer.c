#include "client/view/map/image_slicer.h"

// The shortest runs of blocks for which a separate slice saves time.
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
    // Shapes that meet in an SVG can leave the alpha at 254.
    return (BlockSummary){all >= 254 ? COVERAGE_OPAQUE : COVERAGE_PARTIAL,
                          is_flat ? first : (Colour){0}};
}

static bool summary_equal(BlockSummary a, BlockSummary b) {
    return a.coverage == b.coverage && colour_equal(a.colour, b.colour);
}

static int32_t run_length(const BlockSummary *blocks, int32_t count) {
    int32_t length = 1;
    while (length < count && summary_equal(blocks[length], blocks[0])) {
        length++;
    }
    return length;
}

static void drop_short_flat_runs(BlockSummary *blocks, int32_t count) {
    for (int32_t at = 0, length = 0; at < count; at += length) {
        length = run_length(&blocks[at], count - at);
        for (int32_t i = at; length < MIN_FLAT_RUN && i < at + length; i++) {
            blocks[i].colour = (Colour){0};
        }
    }
}

static void drop_short_opaque_runs(BlockSummary *blocks, int32_t count) {
    for (int32_t at = 0, length = 0; at < count; at += length) {
        length = run_length(&blocks[at], count - at);
        const bool is_short =
            length < MIN_OPAQUE_RUN &&
            summary_equal(blocks[at], (BlockSummary){.coverage = COVERAGE_OPAQUE});
        for (int32_t i = at; is_short && i < at + length; i++) {
            blocks[i].coverage = COVERAGE_PARTIAL;
        }
    }
}

// Extends the slice just above, if it matches.
static void add_slice(ImageSlices *slices, ImageSlice slice) {
    for (int32_t i = slices->count - 1; i >= 0; i--) {
        PixelRect *above = &slices->items[i].blocks;
        if (above->y + above->height == slice.blocks.y && above->x == slice.blocks.x &&
            above->width == slice.blocks.width &&
            summary_equal(slices->items[i].summary, slice.summary)) {
            above->height++;
            return;
        }
    }
    *LIST_ADD(*slices) = slice;
}

void image_slices_add_row(ImageSlices *slices, BlockSummary *blocks, int32_t columns, int32_t row) {
    drop_short_flat_runs(blocks, columns);
    drop_short_opaque_runs(blocks, columns);
    for (int32_t at = 0, length = 0; at < columns; at += length) {
        length = run_length(&blocks[at], columns - at);
        if (blocks[at].coverage != COVERAGE_EMPTY) {
            add_slice(slices, (ImageSlice){{at, row, length, 1}, blocks[at]});
        }
    }
}
