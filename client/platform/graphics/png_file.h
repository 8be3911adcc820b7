// Decoding a PNG file that someone else has made, in bounded memory.
#pragma once

#include "client/platform/graphics/image.h"
#include "shared/base/file.h"

enum { PNG_HEADER_SIZE = 24 };

typedef struct {
    int32_t width, height;
} PixelSize;

// Reads the size from the first PNG_HEADER_SIZE bytes. Fails if it is over `limit`.
bool png_read_size(const Bytes *file, PixelSize limit, PixelSize *size, Error *error);

// Overwrites the file's bytes.
bool png_decode(Bytes *file, PixelSize limit, Image *image, Error *error);
