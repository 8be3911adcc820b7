// The sound device. Call it from one thread; mixing and synthesis run on threads of their own.
#pragma once

#include "audio/sound.h"

typedef struct Audio Audio;

typedef enum { UI_CLICK, UI_HOVER, UI_BACK, UI_ERROR } InterfaceSound;

// Never fails: with no device it logs one line, and every other call does nothing.
Audio *audio_create(void);
// Until the first call, the others do nothing. It returns before the sounds are synthesised, and
// one that is played before its turn is not heard.
void audio_start(Audio *audio);
// `audio` may be NULL.
void audio_destroy(Audio *audio);

// Whether there is a device, and synthesis has finished.
bool audio_ready(const Audio *audio);

// They all start at 1.
void audio_set_volumes(Audio *audio, Volumes volumes);

void audio_play(Audio *audio, Cue cue);
void audio_play_interface(Audio *audio, InterfaceSound sound);

// Fades the menu tune in or out. It may be called every frame.
void audio_set_music(Audio *audio, bool playing);
