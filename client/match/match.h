// A session as the people at this screen play it: their devices, their views and their chat.
#pragma once

#include "base/error.h"
#include "graphics/camera.h"
#include "prefs/prefs.h"
#include "race/racing.h"
#include "view/art.h"

#include <SDL_events.h>

typedef struct Match Match;

// Everything is borrowed, and must outlive the match.
typedef struct {
    Session *session;
    Art art;
    Prefs *prefs;          // read every frame; the HUD editor, /ignore and some keys change it
    SDL_Window *window;    // whose mouse is confined during play
    int32_t local_players; // to begin with, from 1 to MAX_SEATS; more may join by pad
    Logbook *logbook;      // with NULL, runs are kept only as long as the match
} MatchSetup;

// Create it before the session's first update, so that it misses no notice. Pads must have been
// opened by the caller: see input/pads.h.
Match *match_create(const MatchSetup *setup);
void match_destroy(Match *match);

// --- Each frame, in this order

// What the players want of the program around the match.
typedef struct {
    bool menu;
    bool fullscreen; // to be toggled
} MatchRequests;

// Takes all of the frame's events. While a menu covers the match, every key is released, and the
// mouse and text input are the menu's.
MatchRequests match_input(Match *match, const SDL_Event *events, int32_t count, bool covered);

// After session_update. `area` is in pixels.
void match_update(Match *match, Rect area, float pixels_per_point, Seconds now);

// Makes textures, the figures' included, and fails only if the shipped scenery is broken. The font
// is the caller's to prepare.
bool match_prepare(Match *match, Error *error);

// Draws nothing unless the model's state is CONNECTION_PLAYING.
void match_draw(const Match *match);

// --- These hold from one match_update to the next

// The first player's.
const Camera *match_camera(const Match *match);

// Where in the world each local player listens from. Returns how many there are.
int32_t match_listeners(const Match *match, Vec2 positions[MAX_SEATS]);

// --- For the menu

// The seat that the first player controls, which changes when they swap with their dummy.
int32_t match_seat(const Match *match);

// It lasts as long as the match.
Racing *match_racing(Match *match);

// Adding does nothing when all seats are taken.
bool match_has_dummy(const Match *match);
void match_set_dummy(Match *match, bool present);

// The first player cannot be dropped.
int32_t match_player_count(const Match *match);
void match_drop_last_player(Match *match);

// Both show once the menu has closed.
void match_edit_hud(Match *match);
void match_whisper_to(Match *match, PlayerId to);
