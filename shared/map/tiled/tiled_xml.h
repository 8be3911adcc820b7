// Tiled's XML files (.tmx, .tsx and .tx), converted into the tree that their JSON forms give.
#pragma once

#include "shared/base/file.h"
#include "shared/base/json.h"

// Whether the text starts with a tag, in UTF-8 or UTF-16.
bool tiled_is_xml(Bytes text);

// The tree holds only what the reader uses. CSV and <tile> elements become a "data" string that
// holds a JSON array, and an embedded image becomes a data URL. Elements and attributes, tiles
// aside, are taken from *values_left. An error names line and column.
cJSON *tiled_parse_xml(Bytes text, int32_t *values_left, Error *error);
