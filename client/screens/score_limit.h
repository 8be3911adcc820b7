// A score limit as pages show it. It is set in points, and a mode with flags counts captures.
#pragma once

#include "shared/sim/mode.h"

typedef struct {
    int32_t count; // rounded up
    int32_t points_each;
    char text[32];
} ShownScoreLimit;

// `mode` is NULL for a mod with rules, which keeps its own score. `tunings` may be NULL, for the
// defaults.
ShownScoreLimit score_limit_shown(const Mode *mode, const Tunings *tunings, int32_t points);
