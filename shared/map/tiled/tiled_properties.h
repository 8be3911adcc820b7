// Applies the custom properties of a Tiled tile or object to what it places.
#pragma once

#include "shared/base/json.h"
#include "shared/map/placeable.h"

// A spot's "color", a pickup's "number", or the fields of a mark. A bad value fails if the first
// release read that property. Any other may be the maker's own, so it is only noted in `map`.
bool tiled_apply_properties(const cJSON *item, Placeable *placeable, Map *map, Error *error);
