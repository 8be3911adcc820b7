// Where each item of the HUD goes, in UI units.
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
    HUD_ABILITIES,
    HUD_OVERLAY, // the scoreboard or the list of keys; the only item that cannot be moved
    HUD_ITEM_COUNT
} HudItem;

// An item whose place is empty is not shown.
typedef struct {
    Rect places[HUD_ITEM_COUNT];
    Rect free_area;           // what the items along the top and the bottom leave free
    Rect lobby, lobby_prompt; // empty outside the lobby
} HudLayout;

// `area` is a painter's. Every place is within it, and no two overlap unless `moved` makes them. A
// race has the split timer and abilities in place of health and the kill feed.
HudLayout hud_layout_make(Rect area, const HudPositions *moved, bool race);

// The lobby takes the places of the kill feed, the split timer and the banner.
void hud_layout_add_lobby(HudLayout *layout, Rect area);

// While the scoreboard or the list of keys shows, only the score and the chat remain beside it.
HudLayout hud_layout_with_overlay(Rect area);

// Stores the item's centre, in percent of the area.
void hud_layout_move(HudPositions *moved, Rect area, HudItem item, Vec2 middle);

// The HUD editor's label for a movable item.
const char *hud_layout_label(HudItem item);
