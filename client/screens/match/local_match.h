// The local side of a match: the players at this screen, their input, their views and their chat.
#pragma once

#include "client/mods/mod_runner.h"
#include "client/screens/match/input_router.h"
#include "client/screens/match/split_screen.h"

// Everything is borrowed, and must outlive the match.
typedef struct {
    Session *session;
    RenderAssets art;
    Prefs *prefs;                         // read every frame; /ignore and some keys change it
    SDL_Window *window;                   // whose mouse is confined during play
    int32_t local_players;                // at least, to begin with; from 1 to MAX_SEATS
    RunLibrary *library;                  // with NULL, runs are kept only as long as the match
    CueSink sounds;                       // for mods; may be zeroed
    const OnlineInfo *online;             // may be NULL
    const char *join_address;             // for the lobby to show; may be NULL
    Party *party;                         // who starts; the match keeps it up to date. May be NULL
    const char *hosted_map, *data_folder; // as in AuthorRunQuery
} LocalMatchSetup;

typedef struct {
    LocalMatchSetup setup;
    const Model *model;
    RaceSession *race_session;
    LocalPlayers players;
    InputRouter router;
    ModRunner *mods;

    Rect area; // in pixels
    Viewports split;
    bool has_split_bar; // above the viewports
    Seconds now;
    DrawList overlay_list; // the console, and the quarter that three players leave empty
} LocalMatch;

// Create it before the session's first update, so that it misses no model event. The caller opens
// the pads: see gamepads.h.
LocalMatch *local_match_create(const LocalMatchSetup *setup);
void local_match_destroy(LocalMatch *match);

// --- Each frame, in this order

// Events: creates each view's map renderer, and starts the mods. It fails only if a shipped theme
// is broken.
bool local_match_load(LocalMatch *match, const ModChoices *mods, Error *error);

// For a screenshot, after loading: blocks until the images of the map and the mods have been
// decoded.
void local_match_wait_for_map(LocalMatch *match);

// Input: takes all of the frame's events. While a page covers the match, every key is released, and
// the page has the mouse and text input.
MatchRequests local_match_input(LocalMatch *match, const SDL_Event *events, int32_t count,
                                bool covered);

// Simulation, after session_update and font_update: the views, the caches that follow their
// cameras, and the HUD's draw lists. `area` is in pixels.
void local_match_update(LocalMatch *match, Rect area, float pixels_per_point, Seconds now);

// Rendering. Draws nothing unless the model's state is CONNECTION_PLAYING.
void local_match_draw(const LocalMatch *match, Canvas *canvas);

// --- Valid until the next local_match_update

// The first player's.
const Camera *local_match_camera(const LocalMatch *match);

// Each local player's audio listener position, in the world. Returns how many there are.
int32_t local_match_listeners(const LocalMatch *match, Vec2 positions[MAX_SEATS]);

// --- For the menu

// The seat that the first player controls, which changes when they swap with their dummy.
int32_t local_match_seat(const LocalMatch *match);

// It lasts as long as the match.
RaceSession *local_match_race_session(LocalMatch *match);

// Adding does nothing when all seats are taken.
bool local_match_has_dummy(const LocalMatch *match);
void local_match_set_dummy(LocalMatch *match, bool present);

// The first player cannot be dropped.
int32_t local_match_player_count(const LocalMatch *match);
void local_match_drop_last_player(LocalMatch *match);

// It shows once the menu has closed.
void local_match_whisper_to(LocalMatch *match, PlayerId to);
