// Keeps every gamepad open, so that it sends events, as pads come and go.
#pragma once

#include "base/common.h"

#include <SDL_events.h>

typedef struct Pads Pads;

// Without SDL's gamepad support it logs a warning, and there are no pads.
Pads *pads_create(void);
void pads_destroy(Pads *pads); // takes NULL

// Pass every event, before anything else reads it.
void pads_handle_event(Pads *pads, const SDL_Event *event);

enum { NO_PAD = -1 };

// The instance id of the pad that sent a button or an axis event, or that was unplugged; or NO_PAD.
SDL_JoystickID pad_of_event(const SDL_Event *event);
