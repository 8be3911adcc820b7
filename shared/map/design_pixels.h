// The pixels of an image that a map holds as RGBA, plain or deflated.
#pragma once

#include "shared/map/design.h"

static inline bool design_image_is_pixels(const DesignImage *image) {
    return image->kind == DESIGN_IMAGE_RGBA || image->kind == DESIGN_IMAGE_DEFLATED;
}

// A new copy, row by row; release it with free(). Fails if a deflated one turns out to be damaged.
DesignColour *design_image_pixels(const DesignImage *image, Error *error);
