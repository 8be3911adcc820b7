// A map's settings for races, as properties of a Tiled map.
#pragma once

#include "shared/base/json.h"
#include "shared/map/map.h"

// Beside one for each MapSetting, there are these. The last is followed by a zone's number, and
// then by nothing, "_enter" or "_leave".
#define TILED_OPEN_SWITCHES "open_switches"
#define TILED_TUNE "tune"
#define TILED_ZONE_PREFIX "tune_zone_"

// One with a bad value may be the maker's own, so it is only listed as unsupported.
void tiled_read_settings(const cJSON *root, Map *map);
void tiled_write_settings(cJSON *root, const MapSettings *settings);
