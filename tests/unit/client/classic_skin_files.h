// Made-up Teeworlds and DDNet skins, in which each sprite is a block of its own colour.
#pragma once

#include "client/platform/graphics/image_source.h"
#include "shared/base/folder.h"
#include "tests/support/check.h"
#include "tests/support/process.h"

// Of the sheet's sprites, as 0xRRGGBB.
enum {
    BODY_RGB = 0xC08020,
    BODY_OUTLINE_RGB = 0x400040,
    HAND_RGB = 0x20A0A0,
    FOOT_RGB = 0x00C000,
    EYE_RGB = 0x1010F0, // the normal one; each next cell has 0x28 more red
    EYE_RGB_STEP = 0x280000,
};

// `area` is in cells of a grid. The block takes up `share` of its width and height.
static inline void fill_block(Image *image, Vec2 grid, Rect area, float share, uint32_t rgb) {
    const Vec2 cell = {(float)image->width / grid.x, (float)image->height / grid.y};
    const Vec2 centre = {rect_centre(area).x * cell.x, rect_centre(area).y * cell.y};
    const Vec2 half = {area.width * cell.x * share / 2, area.height * cell.y * share / 2};
    for (int32_t y = round_to_int(centre.y - half.y); y < round_to_int(centre.y + half.y); y++) {
        for (int32_t x = round_to_int(centre.x - half.x); x < round_to_int(centre.x + half.x);
             x++) {
            *image_at(image, x, y) = colour_rgb(rgb);
        }
    }
}

// In the scratch folder, with any folders that it needs.
static inline const char *scratch_path_in_folder(const char *file) {
    char folder[PATH_SIZE];
    path_folder(scratch_path(file), folder);
    require(folder_create(folder, &(Error){""}));
    return scratch_path(file);
}

static inline const char *put_text(const char *file, const char *text) {
    scratch_path_in_folder(file);
    return scratch_file(file, text);
}

// Releases the image.
static inline const char *put_image(const char *file, Image image) {
    const char *path = scratch_path_in_folder(file);
    require(image_save(&image, path, &(Error){""}));
    image_release(&image);
    return path;
}

static inline const char *put_sheet(const char *file, int32_t width, uint32_t body_rgb) {
    static const Vec2 GRID = {8, 4};
    Image image = image_create(width, width / 2);
    fill_block(&image, GRID, (Rect){0, 0, 3, 3}, 0.6F, body_rgb);
    fill_block(&image, GRID, (Rect){3, 0, 3, 3}, 0.75F, BODY_OUTLINE_RGB);
    fill_block(&image, GRID, (Rect){6, 0, 1, 1}, 0.7F, HAND_RGB);
    fill_block(&image, GRID, (Rect){6, 1, 2, 1}, 0.3F, FOOT_RGB);
    for (uint32_t eye = 0; eye < 6; eye++) {
        fill_block(&image, GRID, (Rect){2 + (float)eye, 3, 1, 1}, 0.3F,
                   EYE_RGB + eye * EYE_RGB_STEP);
    }
    return put_image(file, image);
}

// A 0.7 body whose fill has that colour.
static inline const char *put_07_body(const char *file, uint32_t fill_rgb) {
    Image image = image_create(128, 128);
    fill_block(&image, (Vec2){2, 2}, (Rect){0, 0, 1, 1}, 0.75F, BODY_OUTLINE_RGB);
    fill_block(&image, (Vec2){2, 2}, (Rect){1, 0, 1, 1}, 0.6F, fill_rgb);
    return put_image(file, image);
}

#define PLAIN_07_SKIN(body) "{\"skin\": {\"body\": {\"filename\": \"" body "\"}}}"
