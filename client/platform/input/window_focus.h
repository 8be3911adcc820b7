// Whether the window has the keyboard focus, and what that means for pads, which send their events
// to every program.
#pragma once

#include "shared/base/common.h"

#include <SDL_events.h>

bool event_loses_focus(const SDL_Event *event);

// Start from true: without a window manager, no event ever gives the focus.
bool window_focus_after(bool focused, const SDL_Event *event);

// Whether it is a pad's press or movement, which an unfocused window must ignore.
bool event_needs_focus(const SDL_Event *event);
