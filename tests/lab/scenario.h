// One tee's scripted run: {"name", "rows", "start", "inputs", "expect"}.
#pragma once

#include "shared/base/json.h"

// Returns {"name", "at": [{"t", "x", "y"}]} for the times in "expect"; release it with
// cJSON_Delete.
cJSON *scenario_play(const cJSON *scenario, Error *error);
