#include "client/mods/mod_image.h"

#include "client/mods/client_limits.h"
#include "client/platform/graphics/image_source.h"
#include "shared/base/child_process.h"
#include "shared/base/path.h"

#include <string.h>

enum { BORDER = 1 }; // round each level: copies of its edge, so that filtering takes in no other

#define MAX_TEXELS_PER_PIXEL 1.6F

typedef struct {
    Error error; // if the width is 0
    int32_t width, height;
    Colour pixels[MOD_MAX_IMAGE_SIDE * MOD_MAX_IMAGE_SIDE];
} DecodedImage;

// The child's memory ends with it, so nothing is freed.
static void decode_in_child(const void *context, void *result) {
    const ModFile *file = context;
    DecodedImage *decoded = result;
    const bool is_svg = path_has_extension(file->name, ".svg");
    const Bytes contents = file->contents;
    const Bytes copy = {memcpy(NEW_ARRAY(uint8_t, contents.size + 1), contents.data, contents.size),
                        contents.size};
    ImageSource source = {0};
    if (!image_source_decode(&source, copy, is_svg, &decoded->error)) {
        return;
    }
    const float largest_scale = MOD_MAX_IMAGE_SIDE / fmaxf(source.size.x, source.size.y);
    const Image image = is_svg
                            ? image_source_rasterise(&source, fminf(MOD_SVG_SCALE, largest_scale))
                            : source.bitmap;
    // Rounding the width may have added rows.
    decoded->height = MIN(image.height, MOD_MAX_IMAGE_SIDE);
    memcpy(decoded->pixels, image.pixels, sizeof(Colour) * (size_t)(image.width * decoded->height));
    decoded->width = image.width;
}

static void copy_with_border(const Image *sheet, PixelRect place, const Image *level) {
    for (int32_t y = -BORDER; y < place.height + BORDER; y++) {
        for (int32_t x = -BORDER; x < place.width + BORDER; x++) {
            *image_at(sheet, place.x + x, place.y + y) =
                *image_at(level, CLAMP(x, 0, place.width - 1), CLAMP(y, 0, place.height - 1));
        }
    }
}

// The first level is on the left, and the others are in a column beside it.
static ModImage make_sheet(const Image *pixels) {
    Mipmap *mipmap = mipmap_create(pixels, (PixelRect){0, 0, pixels->width, pixels->height});
    PixelRect places[MIPMAP_MAX_LEVELS];
    int32_t width = 0;
    int32_t height = 0;
    for (int32_t i = 0, x = BORDER, y = BORDER; i < mipmap->count; i++) {
        places[i] = (PixelRect){x, y, mipmap->levels[i].width, mipmap->levels[i].height};
        width = MAX(width, x + places[i].width + BORDER);
        height = MAX(height, y + places[i].height + BORDER);
        x += i == 0 ? places[i].width + 2 * BORDER : 0;
        y += i > 0 ? places[i].height + 2 * BORDER : 0;
    }
    ModImage image = {image_create(width, height),
                      {(float)pixels->width, (float)pixels->height},
                      .level_count = mipmap->count};
    for (int32_t i = 0; i < mipmap->count; i++) {
        const PixelRect place = places[i];
        Image level = mip_level_to_image(&mipmap->levels[i]);
        image_bleed(&level);
        copy_with_border(&image.sheet, place, &level);
        image_release(&level);
        image.levels[i] =
            (Rect){(float)place.x / (float)width, (float)place.y / (float)height,
                   (float)place.width / (float)width, (float)place.height / (float)height};
    }
    mipmap_destroy(mipmap);
    return image;
}

static bool check_decoded(DecodedImage *decoded, ImageBudget *budget, Error *error) {
    if (decoded->width < 1 || decoded->width > MOD_MAX_IMAGE_SIDE || decoded->height < 1 ||
        decoded->height > MOD_MAX_IMAGE_SIDE) {
        decoded->error.text[sizeof decoded->error.text - 1] = '\0';
        return FAIL(error, "%s",
                    decoded->error.text[0] != '\0' ? decoded->error.text : "it cannot be decoded");
    }
    budget->pixels -= (int64_t)decoded->width * decoded->height;
    return budget->pixels >= 0 ||
           FAIL(error, "the images have more than %d pixels in all", MOD_MAX_IMAGE_PIXELS);
}

bool mod_image_decode(const ModFile *file, ImageBudget *budget, ModImage *image, Error *error) {
    ChildProcess child = {decode_in_child,      file,
                          sizeof(DecodedImage), MOD_DECODING_MEMORY,
                          budget->cpu_time,     &budget->cancelled};
    DecodedImage *decoded = child_process_run(&child, error);
    budget->cpu_time = child.cpu_time;
    if (decoded == NULL) {
        return FAIL_IN(error, "its decoder was stopped");
    }
    const bool is_valid = check_decoded(decoded, budget, error);
    if (is_valid) {
        *image = make_sheet(&(Image){decoded->width, decoded->height, decoded->pixels});
    }
    child_process_free_result(&child, decoded);
    return is_valid;
}

Rect mod_image_level(const ModImage *image, Vec2 drawn) {
    float texels_per_pixel = sqrtf(image->size.x * image->size.y / fmaxf(drawn.x * drawn.y, 1));
    int32_t level = 0;
    for (; texels_per_pixel > MAX_TEXELS_PER_PIXEL && level < image->level_count - 1; level++) {
        texels_per_pixel /= 2;
    }
    return image->levels[level];
}
