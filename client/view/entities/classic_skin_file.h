// Reading the skin files of Teeworlds and DDNet. Any thread may call these. Errors name the file.
#pragma once

#include "client/platform/graphics/colour.h"
#include "client/view/entities/skin_part.h"
#include "shared/base/error.h"

enum { SKIN_07_FILE_NAME_SIZE = 252 };

// Whether it is a PNG file of the shape of a 0.6 or DDNet sheet. Reads only the header.
bool classic_sheet_check(const char *path, Error *error);

// A 0.7 skin's JSON file, by the parts of ours that its parts take the place of.
typedef struct {
    char pictures[PART_COUNT][SKIN_07_FILE_NAME_SIZE]; // without ".png"; empty for none
    Colour colours[PART_COUNT];                        // white unless tinted
    bool tinted[PART_COUNT];
} Skin07;

bool skin_07_load(Skin07 *skin, const char *path, Error *error);

// The key in that file, and the folder of its pictures. NULL for a part that 0.7 lacks.
const char *skin_07_part_name(SkinPart part);

// The part whose pictures are in a folder of that name, or PART_COUNT.
SkinPart skin_07_part_of_folder(const char *name);

// Whether it is one of the two pictures that Teeworlds keeps among its skins, and not a sheet.
bool skin_07_is_accessory(const char *path);
