// Divides the window into a viewport for each local player.
#pragma once

#include "client/platform/graphics/geometry.h"
#include "shared/net/snapshot/snapshot_frame.h"

// In whole pixels, with a thin gap between them.
typedef struct {
    Rect viewports[MAX_SEATS];
    Rect spare; // the quarter that three players leave; otherwise empty
} Viewports;

// Two players get halves, and more get quarters. With `narrow`, each shows only its middle 16:9.
Viewports split_screen_layout(Rect area, int32_t players, bool narrow);
