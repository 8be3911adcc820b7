// Turns a classic map into a Tiled one.
#pragma once

#include "base/error.h"

// Writes the map to `tiled_path` and its images beside it, each atomically and the map last. The
// result plays the same. What it leaves out is logged.
bool tiled_write_from_classic(const char *classic_path, const char *tiled_path, Error *error);
