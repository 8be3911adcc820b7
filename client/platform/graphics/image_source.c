#include "client/platform/graphics/image_source.h"

#include "client/platform/graphics/png_file.h"
#include "shared/base/file_write.h"
#include "shared/base/memory.h"
#include "shared/base/path.h"

#include <SDL_image.h>
#include <stdio.h>
#include <string.h>

enum { MAX_STATED_LENGTH = 8192 };

static const PixelSize PNG_LIMIT = {IMAGE_SOURCE_MAX_SIDE, IMAGE_SOURCE_MAX_SIDE};

// Fits the drawing into the box, keeping its shape. A zero box gives its own size.
static Image rasterise_svg(const Bytes *svg, int32_t width, int32_t height) {
    SDL_RWops *stream = SDL_RWFromConstMem(svg->data, (int)svg->size);
    if (stream == NULL) {
        return (Image){0};
    }
    SDL_Surface *surface = IMG_LoadSizedSVG_RW(stream, width, height);
    SDL_RWclose(stream);
    return image_from_surface(surface);
}

// An attribute of the root element, if it is a plain number of pixels; otherwise zero.
static float stated_length(const char *root, const char *opening) {
    const char *at = strstr(root, opening);
    if (at == NULL || at > root + strcspn(root, ">")) {
        return 0;
    }
    char *end = NULL;
    const long pixels = strtol(at + strlen(opening), &end, 10);
    return *end == '"' && pixels > 0 && pixels <= MAX_STATED_LENGTH ? (float)pixels : 0;
}

// SDL_image can only measure an SVG by rasterising it, which is slow, so the stated size is used if
// there is one.
static Vec2 measure_svg(const Bytes *svg, const char *root, Vec2 box) {
    const Vec2 stated = {stated_length(root, " width=\""), stated_length(root, " height=\"")};
    if (stated.x > 0 && stated.y > 0) {
        return stated;
    }
    Image trial = rasterise_svg(svg, ceil_to_int(box.x), ceil_to_int(box.y));
    const Vec2 size = {(float)trial.width, (float)trial.height};
    image_release(&trial);
    return size;
}

bool image_source_decode(ImageSource *source, Bytes file, bool is_svg, Error *error) {
    Vec2 own_size;
    if (is_svg) {
        source->svg = file;
        // SDL_image leaks a little when it fails, so the commonest mistake is caught here.
        const char *root = strstr((const char *)file.data, "<svg");
        if (root == NULL) {
            return FAIL(error, "not an SVG picture");
        }
        own_size = measure_svg(&file, root, source->size);
        if (own_size.x < 1 || own_size.y < 1) {
            return FAIL(error, "the SVG picture has no usable width and height");
        }
    } else {
        const bool decoded = png_decode(&file, PNG_LIMIT, &source->bitmap, error);
        free(file.data);
        if (!decoded) {
            return false;
        }
        own_size = (Vec2){(float)source->bitmap.width, (float)source->bitmap.height};
    }
    if (source->size.x == 0) {
        source->size = own_size;
    }
    return true;
}

bool image_source_load(ImageSource *source, const char *path, Vec2 size, Error *error) {
    *source = (ImageSource){.size = size};
    Bytes file;
    if (!file_read(path, IMAGE_SOURCE_MAX_FILE_BYTES, &file, error)) {
        return false;
    }
    if (!image_source_decode(source, file, path_has_extension(path, ".svg"), error)) {
        image_source_release(source);
        return FAIL_IN(error, "%s", path);
    }
    return true;
}

bool image_source_check(const char *path, Error *error) {
    File *file = file_open(path, error);
    if (file == NULL) {
        return false;
    }
    uint8_t start[4096] = {0};
    const size_t size = file_size(file);
    const Bytes header = {start, MIN(size, sizeof start - 1)};
    const bool read = file_read_at(file, 0, header.data, header.size);
    file_close(file);
    if (!read) {
        error_set(error, "it cannot be read");
    } else if (size > IMAGE_SOURCE_MAX_FILE_BYTES) {
        error_set(error, "its size is over the limit of %d bytes", IMAGE_SOURCE_MAX_FILE_BYTES);
    } else if (path_has_extension(path, ".svg")
                   ? size > header.size || strstr((const char *)start, "<svg") != NULL ||
                         FAIL(error, "not an SVG picture")
                   : png_read_size(&header, PNG_LIMIT, &(PixelSize){0}, error)) {
        return true;
    }
    return FAIL_IN(error, "%s", path);
}

void image_source_release(ImageSource *source) {
    free(source->svg.data);
    image_release(&source->bitmap);
    *source = (ImageSource){0};
}

Image image_source_rasterise(const ImageSource *source, float scale) {
    const int32_t width = MAX(round_to_int(source->size.x * scale), 1);
    const float exact_height = (float)width * source->size.y / source->size.x;
    const int32_t height = MAX(floor_to_int(exact_height + 0.01F), 1);
    if (source->svg.data == NULL) {
        return image_resize(&source->bitmap, width, height);
    }
    // The spare row leaves the width to set the scale; the crop removes partly covered pixels.
    Image loose = rasterise_svg(&source->svg, width, height + 1);
    const Image image = image_crop(&loose, (PixelRect){0, 0, width, height});
    image_release(&loose);
    return image;
}

// SDL_image draws only whole files, so the drawing gets a new root that moves it. The scale is
// written in millionths, since a decimal point depends on the locale.
Image image_source_rasterise_part(const ImageSource *source, PixelRect whole, bool mirrored,
                                  PixelRect area) {
    enum { ROOT_SIZE = 256 };
    const char *root = strstr((const char *)source->svg.data, "<svg");
    const char *drawing = root + strcspn(root, ">");
    const size_t room = ROOT_SIZE + source->svg.size;
    char *text = NEW_ARRAY(char, room);
    const int length = snprintf(
        text, room,
        "<svg width=\"%d\" height=\"%d\"><g transform=\"translate(%d %d) scale(%lde-6 %lde-6)\"%s",
        area.width, area.height, whole.x - area.x + (mirrored ? whole.width : 0), whole.y - area.y,
        lround((mirrored ? -1e6 : 1e6) * whole.width / (double)source->size.x),
        lround(1e6 * whole.height / (double)source->size.y), drawing);
    const Image image = rasterise_svg(&(Bytes){(uint8_t *)text, (size_t)length}, 0, 0);
    free(text);
    return image;
}

bool image_save(const Image *image, const char *path, Error *error) {
    const int32_t pitch = image->width * (int32_t)sizeof(Colour);
    // Room for pixels that do not compress at all.
    const int32_t capacity = (pitch + pitch / 8 + 16) * image->height + 4096;
    uint8_t *encoded = NEW_ARRAY(uint8_t, capacity);
    SDL_RWops *stream = SDL_RWFromMem(encoded, capacity);
    SDL_Surface *surface = SDL_CreateRGBSurfaceWithFormatFrom(
        image->pixels, image->width, image->height, 32, pitch, SDL_PIXELFORMAT_RGBA32);
    const bool done = stream != NULL && surface != NULL && IMG_SavePNG_RW(surface, stream, 0) == 0
                          ? file_write(path, encoded, (size_t)SDL_RWtell(stream), error)
                          : FAIL(error, "cannot write %s: %s", path, SDL_GetError());
    SDL_FreeSurface(surface);
    if (stream != NULL) {
        SDL_RWclose(stream);
    }
    free(encoded);
    return done;
}
