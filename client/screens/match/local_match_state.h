// A match's state, shared by the files of this folder.
#pragma once

#include "client/platform/input/mouse_capture.h"
#include "client/screens/match/local_match.h"
#include "client/screens/match/local_players.h"
#include "client/screens/match/split_screen.h"
#include "client/view/hud/console_overlay.h"

struct LocalMatch {
    LocalMatchSetup setup;
    const Model *model;
    RaceSession *race_session;
    LocalPlayers players;
    MouseCapture capture;
    bool focused, covered;
    // While one of these is open, it has the first player's devices.
    ChatInput chat;
    ConsoleOverlay console;
    HudEditor editor;
    SDL_Scancode opening_key; // of the chat or the console, until it is released or another pressed

    Rect area;
    Viewports split;
    float pixels_per_point;
    Seconds now;
    DrawList overlay_list; // the console, and the quarter that three players leave empty
};

// For SDL_AddEventWatch. SDL drops typed text while text input is off, so that must start as soon
// as SDL sees the key that opens a line, before it reads the keys behind it.
int local_match_watch_event(void *context, SDL_Event *event);

UiPainter local_match_painter(LocalMatch *match, Rect area);
