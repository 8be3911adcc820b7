// What the window takes from the system for a desk: the mouse, its cursor, and typed text.
#pragma once

#include "input/desk.h"

typedef struct {
    SDL_Window *window; // borrowed
    DeskMode mode;
    bool confined;
} Capture;

Capture capture_start(SDL_Window *window);

// Call after each frame's events. Outside a match the mouse is left alone.
void capture_update(Capture *capture, const Desk *desk, bool in_match);
