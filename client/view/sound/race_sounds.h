// The sounds of marks: lines, teleporters, switches, springs and portals.
#pragma once

#include "client/model/world/event_bus.h"
#include "client/view/sound/spatial_audio.h"

// Takes any event, or MODEL_EVENT_SPLIT.
void race_sounds_on_event(const Model *model, const ModelEvent *model_event, SoundSources *sources);
