// The sound of a session: it turns the model and its events into cues, and changes neither. Split
// screen uses one of these with several listeners.
#pragma once

#include "client/model/world/event_bus.h"
#include "client/platform/audio/audio.h"
#include "client/view/sound/spatial_audio.h"

typedef struct SoundView SoundView;

// Where cues go.
typedef struct {
    void (*play)(void *context, SoundCue cue);
    void *context;
    void (*stop)(void *context, const struct SoundVariants *samples); // as audio_stop
} CueSink;

// Zeroed for NULL.
CueSink cue_sink_of_audio(Audio *audio);

// Everything is borrowed, and must outlive the result.
SoundView *sound_view_create(const Model *model, EventBus *bus, CueSink sink);
// `sounds` may be NULL.
void sound_view_destroy(SoundView *sound_view);

// Once a frame, after session_update and the cameras: plays what happened in that frame.
void sound_view_update(SoundView *sound_view, const ListenerPositions *listeners, Seconds now);
