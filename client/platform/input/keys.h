// A key, mouse button, wheel direction, or gamepad button or axis. Its name is independent of the
// keyboard layout, and is what gets stored: "Space", "Mouse 1", "Wheel up", "Pad a", "Pad -leftx".
// Its label is for display.
#pragma once

#include "shared/base/common.h"

#include <SDL_events.h>

typedef enum { KEY_NONE, KEY_KEYBOARD, KEY_MOUSE, KEY_WHEEL, KEY_PAD_BUTTON, KEY_PAD_AXIS } KeyKind;

typedef struct {
    KeyKind kind;
    int32_t code;      // SDL's scancode, button or axis
    int32_t direction; // of the wheel or an axis: 1 or -1
    float dead_zone;   // the share of its travel at which an axis presses; 0 for the usual
} Key;

typedef struct {
    char text[32];
} KeyName;

// KEY_NONE for NULL, and for an unknown name.
Key key_from_name(const char *name);

// False unless the event is a fresh press of a keyboard's key or a mouse button, or a wheel's turn.
bool key_name_of_event(const SDL_Event *event, KeyName *name);

// Likewise for a pad's button, or a stick or trigger that is pushed most of the way.
bool key_name_of_pad_event(const SDL_Event *event, KeyName *name);

// By the keyboard layout in use, so SDL's video must be running. Empty for KEY_NONE.
KeyName key_label(Key key);

// For keys that go by position: the labels of names such as "Q E", with `separator` between them.
KeyName key_labels(const char *names, const char *separator);

// The letter of a Ctrl or Command shortcut, from 'a' to 'z'; otherwise 0. It is the letter on the
// key, or with a non-Latin layout the letter that a US keyboard has there.
char key_shortcut(SDL_Keysym key);

// Whether the key is down after the event, given whether it was before. The wheel is down for just
// the event that turns it.
bool key_is_down_after(Key key, const SDL_Event *event, bool was_down);
