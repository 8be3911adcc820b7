// The game's custom types for Tiled, made from its tables: a class for each thing that can be
// placed, with the properties that it takes. They go into the shipped project, and the reader
// checks a map's spelling against them.
#pragma once

#include "shared/base/json.h"

#define TILED_MAP_CLASS "hookline_map"
#define TILED_LAYER_CLASS "hookline_layer"

// As a project's "propertyTypes". Tiled leaves a member at its default out of a map, so each
// default is what the game uses without it. Release it with cJSON_Delete.
cJSON *tiled_types_create(void);

// By name, in any letter case; NULL if there is none.
const cJSON *tiled_find_class(const cJSON *types, const char *name);

// Whether objects and tiles can have it, as opposed to an enum, or the class of a map or layer.
bool tiled_is_object_class(const cJSON *type);

// Wherever a property's value is one of our classes, lists its members as properties too.
void tiled_expand_class_values(const cJSON *types, cJSON *root);
