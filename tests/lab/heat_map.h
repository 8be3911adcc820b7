// A picture of a map's usage: where tees spend their time, and under it where they die.
#pragma once

#include "tests/lab/map_usage.h"

// As a PNG file. Black is never, orange the mean of the open tiles, and white four times that.
bool heat_map_save(const MapUsage *usage, const char *path, Error *error);
