// What a match takes from the system: the mouse, its cursor, and typed text.
#pragma once

#include "client/platform/graphics/geometry.h"

#include <SDL_video.h>

// Places are in window points. A zeroed one asks for nothing.
typedef struct {
    bool reads_keys;     // so text input is off, unless it `types`
    bool captures_mouse; // hidden, and confined to `pen`
    bool is_aiming;      // the mouse is moving the crosshair, which is at `pointer`
    bool is_typing;      // into `field`, beside which an input method opens its window
    Rect mouse_bounds, field;
    Vec2 pointer;
} CaptureRequest;

typedef struct {
    SDL_Window *window; // borrowed
    CaptureRequest grip;
} MouseCapture;

MouseCapture mouse_capture_start(SDL_Window *window);

// Acts only on what has changed, so that a menu can have the mouse and the text in between.
void mouse_capture_update(MouseCapture *capture, const CaptureRequest *grip);
