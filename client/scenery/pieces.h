// Cuts a picture into the rectangles that are quickest to draw.
#pragma once

#include "base/memory.h"
#include "graphics/image.h"

enum { BLOCK_SIDE = 8 }; // texels

typedef enum { FILL_EMPTY, FILL_PARTIAL, FILL_OPAQUE } Fill;

// What some pixels have in common.
typedef struct {
    Fill fill;
    Colour colour; // of them all; zero if they differ
} Swatch;

typedef struct {
    PixelRect blocks;
    Swatch swatch;
} Piece;

typedef LIST(Piece) Pieces;

Swatch swatch_of_block(const Image *image, int32_t column, int32_t row);

// Adds the next row of blocks, from the top. It may change `blocks`.
void pieces_add_row(Pieces *pieces, Swatch *blocks, int32_t columns, int32_t row);
