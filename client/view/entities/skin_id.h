// A skin's id, which is what settings, runs and other players know it by. It is the name of its
// folder or file, such as "fox", "greyfox.png" or "fox.json", so formats do not clash. An id is
// only ever compared, and never used as a path.
#pragma once

#include "client/view/entities/skin_part.h"

typedef enum {
    SKIN_FORMAT_FOLDER,
    SKIN_FORMAT_SHEET, // of Teeworlds 0.6 and DDNet
    SKIN_FORMAT_07,    // of Teeworlds 0.7
} SkinFormat;

// By its extension.
SkinFormat skin_format_of(const char *id);

// A name that is too long, or not plain text, is cut short and ends in a hash of the whole.
void skin_id_from_file_name(char id[SKIN_NAME_SIZE], const char *file_name);

// The same for two ids whose names differ only in letter case and format.
uint32_t skin_id_hash(const char *id);
