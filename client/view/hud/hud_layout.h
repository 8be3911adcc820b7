// Where each item of the HUD goes, in UI units.
#pragma once

#include "client/view/hud/hud_items.h"

// An item whose place is empty is not shown. One that the player has hidden keeps its place.
typedef struct {
    Rect places[HUD_ITEM_COUNT];
    float scales[HUD_ITEM_COUNT];  // of what is drawn in each place; 0 stands for 1
    Rect free_area;                // what the items along the top and the bottom leave free
    Rect lobby, lobby_prompt;      // empty outside the lobby
    Rect split_bar, score_caption; // empty except in the layout of the split bar
} HudLayout;

// `area` is a painter's. Every place is within it, and no two overlap unless the player has moved
// or hidden one. A race has the split timer, abilities and the practice notice in place of health
// and the kill feed, and no carried flag.
HudLayout hud_layout_make(Rect area, const Prefs *prefs, bool race);

// A split screen's bar along the top of the window, with the score, the kill feed and the news. It
// is as high as they need. One that the player has moved goes to that place in the window instead.
HudLayout hud_layout_split_bar(Rect window, const Prefs *prefs);

// For a view below that bar. Its banner moves up into the score's place.
HudLayout hud_layout_below_split_bar(Rect area, const Prefs *prefs);

// The lobby takes the places of the kill feed, the split timer and the banner.
void hud_layout_add_lobby(HudLayout *layout, Rect area);

// The tutorial's card takes the score's place and grows down from it, with no kill feed, news or
// key hints.
void hud_layout_add_tutorial(HudLayout *layout, Rect area);

// Mods with rules draw their own status below the score, so the banner goes lower, unless the
// player has moved it.
void hud_layout_add_mod(HudLayout *layout, const Prefs *prefs);

// While the scoreboard or the list of keys shows, only the score and the chat remain beside it.
HudLayout hud_layout_with_overlay(Rect area);

static inline float hud_layout_scale(const HudLayout *layout, HudItem item) {
    return layout->scales[item] > 0 ? layout->scales[item] : 1;
}
