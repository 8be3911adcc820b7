// The items of the HUD, and what the player has chosen for each: its position, its size and whether
// it shows.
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
    HUD_CARRIED_FLAG,
    HUD_SPLITS,
    HUD_ABILITIES,
    HUD_PRACTICE,
    HUD_OVERLAY, // the scoreboard or the list of keys; the only item that cannot be changed
    HUD_ITEM_COUNT
} HudItem;

enum { HUD_SIZE_STEP = 10 }; // percent

// For the HUD editor.
const char *hud_item_label(HudItem item);

// Whether it is text that fits itself to a narrower place.
bool hud_item_can_narrow(HudItem item);

// Its centre, in percent of the view; NULL if it has not been moved.
const HudPosition *hud_item_position(const Prefs *prefs, HudItem item);
void hud_item_move(Prefs *prefs, HudItem item, Rect area, Vec2 centre);

// In percent. A size is kept within its limits.
int32_t hud_item_size(const Prefs *prefs, HudItem item);
void hud_item_resize(Prefs *prefs, HudItem item, int32_t size);

bool hud_item_is_shown(const Prefs *prefs, HudItem item);
void hud_item_show(Prefs *prefs, HudItem item, bool is_shown);

void hud_item_reset(Prefs *prefs, HudItem item);
