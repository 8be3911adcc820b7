// A value that a map's maker can set: a field of a mark, or a setting of the map.
#pragma once

#include "shared/base/common.h"

typedef enum {
    PROPERTY_NUMBER,
    PROPERTY_FLAG,
    PROPERTY_CHOICE,
    PROPERTY_WAYS, // a set of directions
} PropertyType;

typedef struct {
    const char *name;
    PropertyType type;
    int32_t min, max;
    const char *(*choice_name)(int32_t value); // for a PROPERTY_CHOICE
} Property;
