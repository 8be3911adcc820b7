// The HUD's items. Each stays within the place that it is given, in HUD units, and draws nothing
// when it has nothing to say.
#pragma once

#include "client/view/hud/hud.h"

typedef void HudItemDraw(const Hud *hud, Rect place);

HudItemDraw health_bar_draw;    // health, armour and ammo
HudItemDraw weapon_bar_draw;    // the weapons owned
HudItemDraw spectator_bar_draw; // a spectator's camera, and its keys
HudItemDraw score_bar_draw;     // the clock between the scores, and the stage
HudItemDraw split_timer_draw;
HudItemDraw kill_feed_draw;
HudItemDraw chat_box_draw;  // the log, and the line being typed
HudItemDraw news_draw;      // flags, or a warning about the connection
HudItemDraw banner_draw;    // the phase, or who killed the player
HudItemDraw key_hints_draw; // the first keys to know
HudItemDraw key_list_draw;  // all the keys
HudItemDraw vote_panel_draw;
HudItemDraw net_overlay_draw;
HudItemDraw scoreboard_draw;
HudItemDraw flag_arrows_draw; // along the place's edge

// These belong to tees and the pointer, and have no place.
void chat_bubbles_draw(const Hud *hud);
void damage_indicators_draw(const Hud *hud);
void hud_crosshair_draw(const Hud *hud);

// 0 unless the key hints are showing.
float key_hints_opacity(const Hud *hud);

Colour channel_colour(ChatChannel channel);

// The seat's own tee while it lives and the camera is on it; otherwise NULL.
const Tee *hud_own_tee(const Hud *hud);

// Rises and falls between 0 and 1 like a heartbeat while health is low, and is 0 otherwise.
float hud_low_health_pulse(const Hud *hud);

// From world units to UI units.
Vec2 hud_from_world(const Hud *hud, Vec2 position);

// For what must catch the eye: on and off by turns, or always on for a player who wants no flashes.
bool hud_blinks(const Hud *hud);

// Whole seconds, rounded up.
static inline int32_t seconds_in(int32_t steps) {
    return (steps + STEPS_PER_SECOND - 1) / STEPS_PER_SECOND;
}
