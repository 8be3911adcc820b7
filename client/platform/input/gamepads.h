// Opens gamepads as they are plugged in, so that they send events.
#pragma once

#include "shared/base/common.h"

#include <SDL_events.h>

typedef struct Gamepads Gamepads;

// Without SDL's gamepad support it logs a warning, and there are no pads.
Gamepads *gamepads_create(void);
void gamepads_destroy(Gamepads *gamepads); // takes NULL

// Pass every event, before anything else reads it.
void gamepads_handle_event(Gamepads *gamepads, const SDL_Event *event);

enum { NO_GAMEPAD = -1 };

// The instance id of the pad that sent a button or an axis event, or that was unplugged; or NO_PAD.
SDL_JoystickID gamepad_of_event(const SDL_Event *event);

bool gamepad_is_connected(SDL_JoystickID pad);

// The strengths of a pad's two motors, from 0 to 1.
typedef struct {
    float low, high;
    Seconds duration;
} Rumble;

// `percent` scales both. A pad without motors ignores it.
void gamepad_rumble(SDL_JoystickID pad, Rumble rumble, int32_t percent);
