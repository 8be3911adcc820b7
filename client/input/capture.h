// What a match takes from the system: the mouse, its cursor, and typed text.
#pragma once

#include "graphics/geometry.h"

#include <SDL_video.h>

// Places are in window points. A zeroed one asks for nothing.
typedef struct {
    bool reads_keys;  // so text input is off, unless it `types`
    bool holds_mouse; // hidden, and confined to `pen`
    bool aims;        // the mouse is moving the crosshair, which is at `pointer`
    bool types;       // into `field`, beside which an input method opens its window
    Rect pen, field;
    Vec2 pointer;
} Grip;

typedef struct {
    SDL_Window *window; // borrowed
    Grip grip;
} Capture;

Capture capture_start(SDL_Window *window);

// Acts only on what has changed, so that a menu can have the mouse and the text in between.
void capture_update(Capture *capture, const Grip *grip);
