// All that the players at this machine hear of a session. It reads the model and hears the bus,
// and changes neither. Split screen is one of these with several ears.
#pragma once

#include "audio/audio.h"
#include "session/bus.h"
#include "sounds/hearing.h"

typedef struct Sounds Sounds;

// Where cues go.
typedef struct {
    void (*play)(void *context, Cue cue);
    void *context;
} Speaker;

Speaker speaker_of_audio(Audio *audio);

// Everything is borrowed, and must outlive the result.
Sounds *sounds_create(const Model *model, Bus *bus, Speaker speaker);
// `sounds` may be NULL.
void sounds_destroy(Sounds *sounds);

// Once a frame, after session_update and the cameras: plays what happened in that frame.
void sounds_update(Sounds *sounds, const Ears *ears, Seconds now);
