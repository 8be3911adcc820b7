// A PNG file that holds several sprites, in any resolution, and cutting one of them out.
#pragma once

#include "client/platform/graphics/png_file.h"

enum {
    SPRITE_SHEET_MAX_FILE_BYTES = 16 << 20,
    SPRITE_SHEET_MAX_WIDTH = 8192,
    SPRITE_SHEET_MAX_HEIGHT = 4096,
};

// The grey ones are for tinting.
typedef enum {
    CELL_COLOURED,
    CELL_GREY,
    CELL_GREY_NORMALISED, // stretched so that the commonest grey is 192
} CellColours;

typedef struct {
    Rect area;     // in fractions of the sheet's width and height
    Vec2 size;     // as drawn, in units
    float outline; // as for sprites_add
    CellColours colours;
    float mirror_distance; // if positive, a mirrored copy is drawn this far to the right
} SheetCell;

// Reads only the header. The errors of both name the file.
bool sprite_sheet_measure(const char *path, PixelSize *size, Error *error);
bool sprite_sheet_load(const char *path, Image *sheet, Error *error);

// In units, with any mirrored copy.
Vec2 sheet_cell_size(const SheetCell *cell);

// A new image of about `scale` pixels per unit.
Image sprite_sheet_cut(const Image *sheet, const SheetCell *cell, float scale);
