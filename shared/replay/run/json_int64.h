// The 64-bit numbers in a run's file.
#pragma once

#include "shared/base/json.h"

// Like json_int, for any whole number that a double holds exactly. `name` is for the error.
bool json_int64(const cJSON *item, const char *name, int64_t low, int64_t high, int64_t *value,
                Error *error);
