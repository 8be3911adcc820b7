// Maps written as rows of characters, for scenarios and tests.
#pragma once

#include "shared/map/map.h"

//   . air    # solid    X unhookable    ^ death     @ r b  spawn: any, red, blue
//   + health a armor    1-7 the weapons in order    F R B  flag: neutral, red, blue
Map *ascii_map_parse(const char *const *rows, int32_t row_count, Error *error);
