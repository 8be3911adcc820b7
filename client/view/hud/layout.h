// Where each item of the HUD goes, in HUD units.
#pragma once

#include "graphics/geometry.h"
#include "prefs/prefs.h"

typedef enum {
    SPOT_VITALS,
    SPOT_SCORE,
    SPOT_KILLS,
    SPOT_STATUS,
    SPOT_NEWS,
    SPOT_BANNER,
    SPOT_VOTE,
    SPOT_CHAT,
    SPOT_NETWORK,
    SPOT_DOCK, // the weapons, or a spectator's controls
    SPOT_MINIMAP,
    SPOT_HINT,
    SPOT_SPLITS,
    SPOT_SHEET, // the scoreboard or the list of keys; it and only it cannot be moved
    SPOT_COUNT
} HudSpot;

// An item whose place is empty is not shown.
typedef struct {
    Rect places[SPOT_COUNT];
    Rect field; // what the items along the top and the bottom leave free
} Layout;

// `area` is a pen's. Every place is within it, and no two overlap unless `moved` puts them so.
// A race has splits, in place of health and kills.
Layout layout_for(Rect area, const HudPlaces *moved, bool race);

// A sheet takes the room of most other items, and has the rest in their usual places.
Layout layout_with_sheet(Rect area);

// Notes where an item's middle is to be, in percent of the area.
void layout_move(HudPlaces *moved, Rect area, HudSpot spot, Vec2 middle);

// What a player calls an item that can be moved.
const char *layout_label(HudSpot spot);
