// One player's input state: which actions are held, the mouse position and the sticks. It depends
// only on the events that it is given.
#pragma once

#include "client/controls/bindings.h"
#include "client/platform/graphics/geometry.h"

// An action was pressed or released, by any of its keys.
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
    PadPrefs pad;
    int32_t mouse_sensitivity;
    Rect pointer_bounds; // in window points; the owner keeps it up to date
} InputState;

InputState input_state_make(Device device, const Prefs *prefs);

// Applies the player's bindings, dead zones and sensitivity, and releases every action.
void input_state_rebind(InputState *input, const Prefs *prefs);

// Pass only events of this player's devices, and only while the player has control.
ActionEvents input_state_read(InputState *input, const SDL_Event *event);

// At the usual sensitivity `pointer` is the desktop's. At any other it adds up the mouse's motion,
// fractions included, within `pointer_bounds`. That needs the mouse in relative mode.
bool input_state_scales_mouse(const InputState *input);

// Updates `stick_aim`. A stick's two axes arrive as two events, and between them the direction is
// wrong, so call this only when the aim is needed.
void input_state_update_aim(InputState *input);

// Produces no action events. The pointer and `stick_aim` are kept.
void input_state_release_all(InputState *input);

bool input_state_is_held(const InputState *input, Action action);

// The action's first key on the device in use; empty if it has none there.
KeyName input_state_key_label(const InputState *input, Action action);

// The stick as it is, or zero within its dead zone.
Vec2 input_state_left_stick(const InputState *input);
Vec2 input_state_right_stick(const InputState *input);

// The direction to pan a free camera, from -1 to 1 on each axis: from the keys, or from a pointer
// near the edge of `area`, which is in points.
Vec2 input_state_pan(const InputState *input, Rect area);
