// Decodes a mod's PNG or SVG file. The file comes from a stranger, and a few bytes of SVG can crash
// or hang SDL_image, so a child process does it.
#pragma once

#include "client/platform/graphics/image.h"
#include "client/view/map/mipmap.h"
#include "shared/mod/mod.h"

// What a mod's images may still use.
typedef struct {
    int64_t pixels;
    Seconds cpu_time;
    atomic_bool cancelled;
} ImageBudget;

// The image at every half of its size, side by side, so that draws of any size make one batch.
typedef struct {
    Image sheet;
    Vec2 size;                      // of the first level, in pixels
    Rect levels[MIPMAP_MAX_LEVELS]; // as texture coordinates
    int32_t level_count;
} ModImage;

// It blocks, and takes its share off the budget. Release the sheet with image_release.
bool mod_image_decode(const ModFile *file, ImageBudget *budget, ModImage *image, Error *error);

// The texture coordinates of the level that suits a draw of that many pixels.
Rect mod_image_level(const ModImage *image, Vec2 drawn);
