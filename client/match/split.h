// How a screen is shared.
#pragma once

#include "graphics/geometry.h"
#include "net/ledger.h"

// In whole pixels, with a thin gap between them.
typedef struct {
    Rect viewports[MAX_SEATS];
    Rect spare; // the quarter that three players leave; otherwise empty
} Panes;

// Two players get halves, and more get quarters. With `narrow`, each shows only its middle 16:9.
Panes split_screen(Rect area, int32_t players, bool narrow);
