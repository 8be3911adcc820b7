// Saves a clip, and tells the player how that went. `clips` is NULL without a data folder.
#pragma once

#include "client/model/demo/clip_recorder.h"
#include "client/ui/toasts.h"

void clip_toasts_save(ClipRecorder *clips, Toasts *toasts);

// Call it each frame.
void clip_toasts_update(ClipRecorder *clips, Toasts *toasts);
