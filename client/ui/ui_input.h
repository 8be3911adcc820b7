// The mouse, the keyboard and any pad, reduced to the few things that a menu understands.
#pragma once

#include "client/platform/graphics/geometry.h"
#include "shared/base/memory.h"

#include <SDL_events.h>

typedef LIST(SDL_Event) DeviceEvents;

typedef enum {
    NAV_NONE,
    NAV_UP,
    NAV_DOWN,
    NAV_LEFT,
    NAV_RIGHT,
    NAV_NEXT,
    NAV_PREVIOUS,
    NAV_ACCEPT,
    NAV_BACK,
    NAV_MENU, // a pad's Start
} Nav;

typedef enum { DEVICE_KEYBOARD, DEVICE_MOUSE, DEVICE_GAMEPAD } InputDevice;

// A zeroed one is ready. A frame gets at most one press or step, and the rest wait their turn, so
// a quick player on a slow machine loses nothing.
typedef struct {
    DeviceEvents queue;
    int32_t taken; // the first of the queue, which are this frame's

    InputDevice device; // whichever was last used
    SDL_JoystickID pad; // which one, while that is DEVICE_GAMEPAD
    Vec2 pointer;       // in window points
    bool pointing;      // the pointer has been seen
    bool held;
    Vec2 stick;
    Nav held_direction; // a pad's held direction, which repeats
    Seconds repeats_at;

    // Of this frame:
    bool pressed, released;
    float wheel; // notches up
    Nav nav;
} UiInput;

void ui_input_release(UiInput *input);

// Keeps the event for a coming frame.
void ui_input_add(UiInput *input, const SDL_Event *event);
void ui_input_add_all(UiInput *input, const DeviceEvents *events);

// Takes back the events that no frame has read. They last until the next ui_input_add.
int32_t ui_input_take_unread(UiInput *input, const SDL_Event **events);

// Forgets what waits and what is held.
void ui_input_clear(UiInput *input);

// Ends the last frame's input, leaving none.
void ui_input_skip_frame(UiInput *input);

// Moves on to the next frame's. While `typing`, Space is only a letter.
void ui_input_advance(UiInput *input, bool typing, Seconds now);
