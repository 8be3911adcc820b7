// Reads a sample as a Tiled map. Its first part is the map, and any other stands in for the file
// that its tag picks.
#pragma once

#include "tests/fuzz/sample.h"

// Both lists name files in tests/data/maps, and end with NULL. Each map becomes a seed, and the
// first becomes another that has the files too.
void tiled_fuzz_prepare(Samples *seeds, const char *const *maps, const char *const *files);
bool tiled_fuzz_run(const Sample *sample);
