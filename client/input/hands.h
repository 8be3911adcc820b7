// What one player's hands are doing, on a desk (keyboard and mouse), a pad, or both. All of its
// state follows from the events that it is given.
#pragma once

#include "graphics/geometry.h"
#include "input/actions.h"

typedef enum { DEVICE_DESK, DEVICE_PAD, DEVICE_COUNT } Device;

// An action beginning or ending, whichever of its keys did it.
typedef struct {
    Action action;
    bool down;
} Gesture;

typedef struct {
    Gesture items[2 * ACTION_COUNT];
    int32_t count;
} Gestures;

typedef struct {
    Key keys[DEVICE_COUNT][ACTION_COUNT][KEYS_PER_ACTION];
    bool down[DEVICE_COUNT][ACTION_COUNT][KEYS_PER_ACTION];
    Device device;                // the last one used
    Vec2 pointer;                 // in window points
    Vec2 left_stick, right_stick; // from -1 to 1
    Vec2 heading;                 // where the right stick last pointed; of length 1
} Hands;

Hands hands_start(Device device, const KeyChoices *choices);

// Takes up the player's choice of keys, and lets go of everything.
void hands_rebind(Hands *hands, const KeyChoices *choices);

// Give it only the events of its own devices, and only while they should play.
Gestures hands_read(Hands *hands, const SDL_Event *event);

// Brings `heading` up to date. A stick's two axes come as two events, and between those it seems to
// point somewhere else, so call this only when the aim is needed.
void hands_settle(Hands *hands);

// Makes no gestures. The pointer and the heading stay.
void hands_release(Hands *hands);

bool hands_hold(const Hands *hands, Action action);

// The action's first key on the device in use; empty if it has none there.
KeyWords hands_label(const Hands *hands, Action action);

// The stick as it is, or zero within its dead zone.
Vec2 stick_tilt(Vec2 stick);

// Where a free camera should go, from -1 to 1 each way: by the keys, or by a pointer near the edge
// of `area`, which is in points.
Vec2 hands_pan(const Hands *hands, Rect area);
