// The figures of a map's usage, as JSON. docs/shipped-maps.md explains them.
#pragma once

#include "shared/base/json.h"
#include "tests/lab/map_usage.h"

cJSON *map_usage_report(const MapUsage *usage);
