// The parts that a skin is made of.
#pragma once

#include "shared/base/common.h"

enum { SKIN_NAME_SIZE = 24 };

typedef enum {
    PART_BODY,
    PART_EARS,
    PART_EYES,
    PART_MARKING,
    PART_DECORATION,
    PART_HANDS,
    PART_FEET,
    PART_COUNT
} SkinPart;

// As in file names and skin.json.
const char *skin_part_name(SkinPart part);
