// The HUD's items. Each stays within the place that it is given, in HUD units, and draws nothing
// when it has nothing to say.
#pragma once

#include "view/hud/hud.h"

typedef void HudItem(const Hud *hud, Rect place);

HudItem vitals_draw;     // health, armour and ammo
HudItem weapon_bar_draw; // the weapons owned
HudItem watch_bar_draw;  // a spectator's camera, and its keys
HudItem score_draw;      // the clock between the scores, and the stage
HudItem splits_draw;
HudItem kill_feed_draw;
HudItem chat_draw;   // the log, and the line being typed
HudItem news_draw;   // flags, or a warning about the connection
HudItem banner_draw; // the phase, or who killed the player
HudItem hint_draw;   // the first keys to know
HudItem help_draw;   // all the keys
HudItem vote_draw;
HudItem network_draw;
HudItem scoreboard_draw;
HudItem flag_arrows_draw; // along the place's edge

// These belong to tees and the pointer, and have no place.
void bubbles_draw(const Hud *hud);
void wounds_draw(const Hud *hud);
void pointer_draw(const Hud *hud);

// 0 unless the key hints are showing.
float hint_opacity(const Hud *hud);

Colour channel_colour(ChatChannel channel);

// The seat's own tee while it lives and the camera is on it; otherwise NULL.
const Tee *hud_own_tee(const Hud *hud);

// Rises and falls between 0 and 1 like a heartbeat while health is low, and is 0 otherwise.
float hud_distress(const Hud *hud);

// For what must catch the eye: on and off by turns, or always on for a player who wants no flashes.
bool hud_blinks(const Hud *hud);

// Whole seconds, rounded up.
static inline int32_t seconds_in(int32_t steps) {
    return (steps + STEPS_PER_SECOND - 1) / STEPS_PER_SECOND;
}
