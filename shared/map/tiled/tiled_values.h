// The value of a Property, as a custom property of Tiled holds it.
#pragma once

#include "shared/base/json.h"
#include "shared/map/property.h"

// `json` has a "value". The caller checks a number's range; what is no number is past any.
bool tiled_read_value(const cJSON *json, Property property, double *value, Error *error);

// Gives a map or an object that property.
void tiled_write_value(cJSON *holder, Property property, int32_t value);
