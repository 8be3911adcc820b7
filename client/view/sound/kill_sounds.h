// The sound that tells a local player of their kill, however far away the victim is.
#pragma once

#include "client/model/world/kill_tracker.h"
#include "client/view/sound/spatial_audio.h"

// Takes kills, and ignores any other event. Each kill has one sound, that of its rarest feat.
void kill_sounds_on_event(KillTracker *tracker, const Model *model, const Event *event,
                          SoundSources *sources);
