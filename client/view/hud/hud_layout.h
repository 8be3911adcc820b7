// Where each item of the HUD goes, in HUD units.
#pragma once

#include "client/platform/graphics/geometry.h"
#include "client/storage/prefs.h"

typedef enum {
    HUD_HEALTH,
    HUD_SCORE,
    HUD_KILL_FEED,
    HUD_STATUS,
    HUD_NEWS,
    HUD_BANNER,
    HUD_VOTE,
    HUD_CHAT,
    HUD_NETWORK,
    HUD_WEAPONS, // the weapons, or a spectator's controls
    HUD_MINIMAP,
    HUD_KEY_HINTS,
    HUD_SPLITS,
    HUD_OVERLAY, // the scoreboard or the list of keys; it and only it cannot be moved
    HUD_ITEM_COUNT
} HudItem;

// An item whose place is empty is not shown.
typedef struct {
    Rect places[HUD_ITEM_COUNT];
    Rect free_area; // what the items along the top and the bottom leave free
} HudLayout;

// `area` is a pen's. Every place is within it, and no two overlap unless `moved` puts them so.
// A race has splits, in place of health and kills.
HudLayout hud_layout_make(Rect area, const HudPositions *moved, bool race);

// A sheet takes the room of most other items, and has the rest in their usual places.
HudLayout hud_layout_with_overlay(Rect area);

// Notes where an item's middle is to be, in percent of the area.
void hud_layout_move(HudPositions *moved, Rect area, HudItem item, Vec2 middle);

// What a player calls an item that can be moved.
const char *hud_layout_label(HudItem item);
