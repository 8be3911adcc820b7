#include "shared/map/design_pixels.h"

#include <string.h>
#include <zlib.h>

DesignColour *design_image_pixels(const DesignImage *image, Error *error) {
    DesignColour *pixels = NEW_ARRAY(DesignColour, image->width * image->height);
    const size_t size = (size_t)image->width * (size_t)image->height * sizeof *pixels;
    if (image->kind == DESIGN_IMAGE_RGBA) {
        return memcpy(pixels, image->bytes.data, size);
    }
    uLongf got = size;
    const int status = uncompress((uint8_t *)pixels, &got, image->bytes.data, image->bytes.size);
    // Z_BUF_ERROR is for bytes after the pixels, which the classic games ignore.
    if ((status != Z_OK && status != Z_BUF_ERROR) || got != size) {
        error_set(error, "image \"%s\" is damaged: it does not inflate to %d x %d pixels",
                  image->name, image->width, image->height);
        free(pixels);
        return NULL;
    }
    return pixels;
}
