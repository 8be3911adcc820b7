#include "client/platform/graphics/png_file.h"

#include "client/platform/graphics/image_surface.h"

#include <SDL_image.h>
#include <string.h>

enum { SIGNATURE_SIZE = 8, WIDTH_AT = 16, HEIGHT_AT = 20, CHUNK_OVERHEAD = 12 };

static uint32_t read_big_endian(const uint8_t *at) {
    return (uint32_t)at[0] << 24 | (uint32_t)at[1] << 16 | (uint32_t)at[2] << 8 | at[3];
}

bool png_read_size(const Bytes *file, PixelSize limit, PixelSize *size, Error *error) {
    if (file->size < PNG_HEADER_SIZE ||
        memcmp(file->data, "\x89PNG\r\n\x1a\n\0\0\0\rIHDR", WIDTH_AT) != 0) {
        return FAIL(error, "not a PNG picture");
    }
    const uint32_t width = read_big_endian(file->data + WIDTH_AT);
    const uint32_t height = read_big_endian(file->data + HEIGHT_AT);
    if (width > (uint32_t)limit.width || height > (uint32_t)limit.height) {
        return FAIL(error, "its size is %u x %u, but may be at most %d x %d", width, height,
                    limit.width, limit.height);
    }
    *size = (PixelSize){(int32_t)width, (int32_t)height};
    return true;
}

static bool describes_pixels(const uint8_t *type) {
    static const char *const TYPES[] = {"IHDR", "PLTE", "tRNS", "IDAT", "IEND"};
    bool found = false;
    for (int32_t i = 0; i < COUNT_OF(TYPES); i++) {
        found |= memcmp(type, TYPES[i], 4) == 0;
    }
    return found;
}

// The decoder would unpack and keep compressed comments, which can come to gigabytes.
static void remove_metadata(Bytes *file) {
    size_t kept = SIGNATURE_SIZE;
    for (size_t at = SIGNATURE_SIZE; file->size - at >= CHUNK_OVERHEAD;) {
        const size_t data_size = read_big_endian(file->data + at);
        const size_t size = MIN(data_size, file->size - at - CHUNK_OVERHEAD) + CHUNK_OVERHEAD;
        if (describes_pixels(file->data + at + 4)) {
            memmove(file->data + kept, file->data + at, size);
            kept += size;
        }
        at += size;
    }
    file->size = kept;
}

bool png_decode(Bytes *file, PixelSize limit, Image *image, Error *error) {
    // The size comes first, because a small file can unpack into gigabytes.
    PixelSize size;
    if (!png_read_size(file, limit, &size, error)) {
        return false;
    }
    remove_metadata(file);
    *image = image_from_surface(IMG_Load_RW(SDL_RWFromConstMem(file->data, (int)file->size), 1));
    return image->pixels != NULL || FAIL(error, "a damaged PNG picture");
}
