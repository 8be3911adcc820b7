// Slices an image into the rectangles that are quickest to draw.
#pragma once

#include "client/platform/graphics/image.h"
#include "shared/base/memory.h"

enum { BLOCK_SIDE = 8 }; // texels

typedef enum { COVERAGE_EMPTY, COVERAGE_PARTIAL, COVERAGE_OPAQUE } Coverage;

// What some pixels have in common.
typedef struct {
    Coverage coverage;
    Colour colour; // of them all; zero if they differ
} BlockSummary;

typedef struct {
    PixelRect blocks;
    BlockSummary summary;
} ImageSlice;

typedef LIST(ImageSlice) ImageSlices;

BlockSummary block_summary(const Image *image, int32_t column, int32_t row);

// Adds the next row of blocks, from the top. It may change `blocks`.
void image_slices_add_row(ImageSlices *slices, BlockSummary *blocks, int32_t columns, int32_t row);
