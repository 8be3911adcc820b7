// An SVG or PNG file, kept in memory so that it can be rasterised at any scale.
#pragma once

#include "base/file.h"
#include "graphics/image.h"

#include <SDL_surface.h>

enum { PICTURE_MAX_FILE_BYTES = 1 << 20, PICTURE_MAX_SIDE = 2048 };

// A zeroed picture is empty. Release any other with picture_release.
typedef struct {
    Bytes svg;    // or else
    Image bitmap; // the decoded PNG
    Vec2 size;    // in units
} Picture;

// With a zero `size`, a pixel of the file is a unit. Always give one for a player's file: it also
// bounds the raster that an SVG can ask for. The error names the file.
bool picture_load(Picture *picture, const char *path, Vec2 size, Error *error);
void picture_release(Picture *picture);

// Reads little more than the file's header, so one that passes may still fail to load.
bool picture_check(const char *path, Error *error);

// A new image of `scale` pixels per unit, rounded so that the picture fills a whole number of
// pixels across. That lets a pattern repeat without a seam.
Image picture_rasterise(const Picture *picture, float scale);

// Writes a PNG file, atomically.
bool image_save(const Image *image, const char *path, Error *error);

// Copies the surface and frees it. NULL gives an empty image.
Image image_from_surface(SDL_Surface *surface);
