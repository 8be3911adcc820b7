// What `hookline-server --check-map` says of a map.
#pragma once

#include "base/json.h"
#include "map/map.h"

// Release the result with cJSON_Delete.
cJSON *map_report(const Map *map);
