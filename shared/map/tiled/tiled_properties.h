// Applies the custom properties of a Tiled tile or object to what it places.
#pragma once

#include "shared/base/json.h"
#include "shared/map/placeable.h"

// A spot's "color", a pickup's "number", or the fields of a mark.
bool tiled_apply_properties(const cJSON *item, Placeable *placeable, Error *error);

// "number", "seconds" and so on, as far as the mark's kind uses them.
bool tiled_apply_mark_properties(const cJSON *item, Mark *mark, Error *error);
