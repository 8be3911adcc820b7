// Sends each device event to its receiver: a local player, the chat or the console.
#pragma once

#include "client/platform/input/mouse_capture.h"
#include "client/screens/match/local_players.h"
#include "client/screens/online_info.h"
#include "client/view/hud/console_overlay.h"

// What the players ask of the program around the match.
typedef struct {
    bool menu;                   // the first player's
    bool guest_menus[MAX_SEATS]; // by seat
    bool fullscreen;             // to be toggled
    bool clip, screenshot;       // to be saved
} MatchRequests;

// Everything is borrowed, and must outlive the router.
typedef struct {
    Session *session;
    RaceSession *race_session;
    LocalPlayers *players;
    Prefs *prefs;
    SDL_Window *window;
    const OnlineInfo *online; // may be NULL
} InputRouterSetup;

typedef struct {
    InputRouterSetup setup;
    const Model *model;
    MouseCapture capture;
    bool focused, covered;
    bool guest_is_in_settings; // for the screen to set
    bool was_in_settings;
    float pixels_per_point;
    // While one of these is open, it gets the first player's events.
    ChatInput chat;
    ConsoleOverlay console;
    SDL_Scancode opening_key; // of the chat or the console, until it is released or another pressed
} InputRouter;

// The router must not move until it is released.
void input_router_init(InputRouter *router, const InputRouterSetup *setup);
void input_router_release(InputRouter *router);

// Takes all of the frame's events. `covered` is whether a page has the whole screen.
MatchRequests input_router_read(InputRouter *router, const SDL_Event *events, int32_t count,
                                bool covered);

// Confines the mouse to the first player's `viewport`, and starts or stops text input. `text_line`
// is where an input method shows its candidates. Both are in pixels.
void input_router_update_capture(InputRouter *router, Rect viewport, Rect text_line);

// Closes the console.
void input_router_whisper_to(InputRouter *router, PlayerId to);
