// Mouse grab, cursor visibility and text input, switched on and off as requested.
#pragma once

#include "client/platform/graphics/geometry.h"

#include <SDL_video.h>

// Positions are in window points. A zeroed one requests nothing.
typedef struct {
    bool reads_keys;     // turns text input off, unless `is_typing`
    bool captures_mouse; // hidden, and confined to `mouse_bounds`
    bool is_aiming;      // when this turns on, the mouse is moved to `pointer`
    bool is_relative;    // while captured, it only reports motion, which no edge stops
    bool is_typing;      // into `field`, beside which an input method opens its window
    Rect mouse_bounds, field;
    Vec2 pointer;
} CaptureRequest;

typedef struct {
    SDL_Window *window; // borrowed
    CaptureRequest request;
} MouseCapture;

MouseCapture mouse_capture_start(SDL_Window *window);

// Acts only on what has changed, so that a menu can have the mouse and the text in between.
void mouse_capture_update(MouseCapture *capture, const CaptureRequest *request);
