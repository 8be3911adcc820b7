#include "client/platform/graphics/sprite_sheet.h"

#include <stdlib.h>

enum { NORMAL_GREY = 192 };

static const PixelSize LIMIT = {SPRITE_SHEET_MAX_WIDTH, SPRITE_SHEET_MAX_HEIGHT};

bool sprite_sheet_measure(const char *path, PixelSize *size, Error *error) {
    File *file = file_open(path, error);
    if (file == NULL) {
        return false;
    }
    uint8_t start[PNG_HEADER_SIZE];
    const Bytes header = {start, file_read_at(file, 0, start, sizeof start) ? sizeof start : 0};
    const bool fits = file_size(file) <= SPRITE_SHEET_MAX_FILE_BYTES;
    file_close(file);
    if (!fits) {
        return FAIL(error, "%s: its size is over the limit of %d MiB", path,
                    SPRITE_SHEET_MAX_FILE_BYTES >> 20);
    }
    return png_read_size(&header, LIMIT, size, error) || FAIL_IN(error, "%s", path);
}

bool sprite_sheet_load(const char *path, Image *sheet, Error *error) {
    Bytes file;
    if (!file_read(path, SPRITE_SHEET_MAX_FILE_BYTES, &file, error)) {
        return false;
    }
    const bool decoded = png_decode(&file, LIMIT, sheet, error);
    free(file.data);
    return decoded || FAIL_IN(error, "%s", path);
}

Vec2 sheet_cell_size(const SheetCell *cell) {
    return (Vec2){cell->size.x + cell->mirror_distance, cell->size.y};
}

static void set_grey(Colour *pixel, int32_t grey) {
    pixel->red = pixel->green = pixel->blue = (uint8_t)grey;
}

static void make_grey(Image *image) {
    for (int32_t i = 0; i < image->width * image->height; i++) {
        Colour *pixel = &image->pixels[i];
        set_grey(pixel, (2126 * pixel->red + 7152 * pixel->green + 722 * pixel->blue) / 10000);
    }
}

// Black is left out of the count: it is the outline, and stays black.
static void normalise_greys(Image *image) {
    int32_t counts[256] = {0};
    for (int32_t i = 0; i < image->width * image->height; i++) {
        counts[image->pixels[i].red] += image->pixels[i].alpha > 128;
    }
    int32_t commonest = 1;
    for (int32_t grey = 2; grey < COUNT_OF(counts); grey++) {
        commonest = counts[grey] > counts[commonest] ? grey : commonest;
    }
    for (int32_t i = 0; i < image->width * image->height; i++) {
        const int32_t grey = image->pixels[i].red;
        set_grey(&image->pixels[i],
                 grey <= commonest
                     ? grey * NORMAL_GREY / commonest
                     : NORMAL_GREY + (grey - commonest) * (255 - NORMAL_GREY) / (255 - commonest));
    }
}

static Image crop_area(const Image *sheet, Rect area) {
    const int32_t left = round_to_int(area.x * (float)sheet->width);
    const int32_t top = round_to_int(area.y * (float)sheet->height);
    const int32_t right = round_to_int((area.x + area.width) * (float)sheet->width);
    const int32_t bottom = round_to_int((area.y + area.height) * (float)sheet->height);
    return image_crop(sheet, (PixelRect){left, top, MAX(right - left, 1), MAX(bottom - top, 1)});
}

Image sprite_sheet_cut(const Image *sheet, const SheetCell *cell, float scale) {
    Image cropped = crop_area(sheet, cell->area);
    if (cell->colours != CELL_COLOURED) {
        make_grey(&cropped);
    }
    if (cell->colours == CELL_GREY_NORMALISED) {
        normalise_greys(&cropped);
    }
    const Vec2 size = sheet_cell_size(cell);
    const int32_t width = MAX(round_to_int(size.x * scale), 1);
    const float exact_scale = (float)width / size.x;
    Image one = image_resize(&cropped, MAX(round_to_int(cell->size.x * exact_scale), 1),
                             MAX(round_to_int(cell->size.y * exact_scale), 1));
    image_release(&cropped);
    if (cell->mirror_distance == 0) {
        return one;
    }
    Image pair = image_create(width, one.height);
    image_blit(&pair, &one, 0, 0, false);
    image_blit(&pair, &one, width - one.width, 0, true);
    image_release(&one);
    return pair;
}
