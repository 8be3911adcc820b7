// Where each item of the HUD goes, in HUD units. No two places of a layout overlap.
#pragma once

#include "graphics/geometry.h"

typedef enum {
    SPOT_VITALS,
    SPOT_SCORE,
    SPOT_KILLS,
    SPOT_NEWS,
    SPOT_BANNER,
    SPOT_CHAT,
    SPOT_DOCK, // the weapons, or a spectator's controls
    SPOT_HINT,
    SPOT_SHEET, // the scoreboard or the help panel
    SPOT_COUNT
} HudSpot;

// An item whose place is empty is not shown.
typedef struct {
    Rect places[SPOT_COUNT];
    Rect field; // what the items along the top and the bottom leave free
} Layout;

// `area` is a pen's. A sheet takes the room of most other items.
Layout layout_for(Rect area, bool with_sheet);
