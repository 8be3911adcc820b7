// An SVG or PNG file, kept in memory so that it can be rasterised at any scale.
#pragma once

#include "client/platform/graphics/image_surface.h"
#include "shared/base/file.h"

enum { IMAGE_SOURCE_MAX_FILE_BYTES = 1 << 20, IMAGE_SOURCE_MAX_SIDE = 2048 };

// A zeroed source is empty. Release any other with image_release.
typedef struct {
    Bytes svg;    // or else
    Image bitmap; // the decoded PNG
    Vec2 size;    // in units
} ImageSource;

// With a zero `size`, a pixel of the file is a unit. Always give one for a player's file: it also
// bounds the raster that an SVG can ask for. The error names the file.
bool image_source_load(ImageSource *source, const char *path, Vec2 size, Error *error);
void image_source_release(ImageSource *source);

// The same from memory, into a source that is zeroed but for its size. It takes over the file,
// which a NUL must follow. Release the source even after a failure.
bool image_source_decode(ImageSource *source, Bytes file, bool is_svg, Error *error);

// Reads little more than the file's header, so one that passes may still fail to load.
bool image_source_check(const char *path, Error *error);

// A new image of `scale` pixels per unit, rounded so that the image fills a whole number of pixels
// across. That lets a pattern repeat without a seam.
Image image_source_rasterise(const ImageSource *source, float scale);

// A new image of `area` alone, from an SVG that is stretched over `whole`, in the same pixels. It
// costs what the area does, however large the whole. Any viewBox must equal the SVG's size.
Image image_source_rasterise_part(const ImageSource *source, PixelRect whole, bool mirrored,
                                  PixelRect area);

// Writes a PNG file, atomically.
bool image_save(const Image *image, const char *path, Error *error);
