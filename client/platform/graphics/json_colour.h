// Reads a colour from JSON, by the same rules as json_fields.h.
#pragma once

#include "client/platform/graphics/colour.h"
#include "shared/base/json_fields.h"

// "#rrggbb" or "#rrggbbaa".
bool json_field_colour(const cJSON *object, const char *key, Colour *value, Error *error);
