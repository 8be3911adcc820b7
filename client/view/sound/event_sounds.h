// Sounds that map directly to an event: weapons, hooks, jumps, pickups and hit confirmations.
#pragma once

#include "client/view/sound/spatial_audio.h"
#include "shared/sim/event.h"

// Ignores any other event.
void event_sounds_on_event(const Model *model, const Event *event, SoundSources *sources);
