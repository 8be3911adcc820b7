#pragma once

#include "shared/map/map.h"

// A small map with one of everything that a map can hold.
Map *full_map(void);
