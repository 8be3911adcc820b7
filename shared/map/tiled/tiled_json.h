// The JSON of Tiled's files: parsing it within limits, and reading types, properties and colours.
#pragma once

#include "shared/base/json.h"
#include "shared/map/design.h"

enum { TILED_MAX_VALUES = 3 << 19 }; // in a map and the files it refers to, tile numbers aside

// cJSON would spend 80 bytes on each tile number, so a "data" array of numbers is left in `text`:
// in the result it is the offset of its '['. Other values are taken from *values_left.
cJSON *tiled_parse_json(Bytes text, int32_t *values_left, Error *error);

// Of an object or a tile; "" if it has none.
const char *tiled_type(const cJSON *item);

// The first item with that "name", in any letter case, or NULL.
const cJSON *tiled_find_named(const cJSON *list, const char *name);

// A custom property, by its name in any letter case, or NULL. It has a "value".
const cJSON *tiled_property(const cJSON *item, const char *name);

bool tiled_flag_or(const cJSON *item, const char *key, bool fallback);

// #RRGGBB or #AARRGGBB. An empty text leaves *colour as it is.
bool tiled_colour(const char *text, DesignColour *colour, Error *error);

// A float for the design, which refuses it if it was out of range.
float tiled_float(double number);
