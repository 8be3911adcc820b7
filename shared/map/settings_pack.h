// A map's settings, as part of a packed map.
#pragma once

#include "shared/map/map_settings.h"
#include "shared/map/packer.h"

void pack_settings(Packer *packer, MapSettings *settings);
