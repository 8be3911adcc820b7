// What one player's hands are doing, on a desk (keyboard and mouse), a pad, or both. All of its
// state follows from the events that it is given.
#pragma once

#include "client/controls/bindings.h"
#include "client/platform/graphics/geometry.h"

typedef enum { DEVICE_KEYBOARD_MOUSE, DEVICE_PAD, DEVICE_COUNT } Device;

// An action beginning or ending, whichever of its keys did it.
typedef struct {
    Action action;
    bool down;
} ActionEvent;

typedef struct {
    ActionEvent items[2 * ACTION_COUNT];
    int32_t count;
} ActionEvents;

typedef struct {
    Key keys[DEVICE_COUNT][ACTION_COUNT][KEYS_PER_ACTION];
    bool down[DEVICE_COUNT][ACTION_COUNT][KEYS_PER_ACTION];
    Device device;                // the last one used
    Vec2 pointer;                 // in window points
    Vec2 left_stick, right_stick; // from -1 to 1
    Vec2 stick_aim;               // where the right stick last pointed; of length 1
} InputState;

InputState input_state_make(Device device, const KeyBindings *choices);

// Takes up the player's choice of keys, and lets go of everything.
void input_state_rebind(InputState *input, const KeyBindings *choices);

// Give it only the events of its own devices, and only while they should play.
ActionEvents input_state_read(InputState *input, const SDL_Event *event);

// Brings `heading` up to date. A stick's two axes come as two events, and between those it seems to
// point somewhere else, so call this only when the aim is needed.
void input_state_update_aim(InputState *input);

// Makes no gestures. The pointer and the heading stay.
void input_state_release_all(InputState *input);

bool input_state_is_held(const InputState *input, Action action);

// The action's first key on the device in use; empty if it has none there.
KeyName input_state_key_label(const InputState *input, Action action);

// The stick as it is, or zero within its dead zone.
Vec2 stick_apply_dead_zone(Vec2 stick);

// Where a free camera should go, from -1 to 1 each way: by the keys, or by a pointer near the edge
// of `area`, which is in points.
Vec2 input_state_pan(const InputState *input, Rect area);
