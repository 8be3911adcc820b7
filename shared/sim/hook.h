// The grappling hook.
#pragma once

#include "shared/sim/step.h"

// Before any tee's step: requests the pull on a hooked tee and on its holder.
void hook_request_drag(const StepContext *step, PlayerId holder);

// Fires, flies, attaches and releases the hook, and pulls toward a wall.
void hook_step(const TeeStep *context);

// Adds the requested pulls to the tee's velocity.
void hook_apply_drag(const TeeStep *context);
