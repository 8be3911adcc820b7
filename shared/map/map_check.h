// What `hookline-server --check-map` says of a map.
#pragma once

#include "shared/base/json.h"
#include "shared/map/map.h"

// Release the result with cJSON_Delete.
cJSON *map_check_report(const Map *map);
