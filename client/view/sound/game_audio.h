// The audio device, set up with the game's sounds.
#pragma once

#include "client/platform/audio/audio.h"

// Destroy it with audio_destroy.
Audio *game_audio_create(void);

// Plays a sound such as SOUND_CLICK, at the interface's volume.
void game_audio_play_interface(Audio *audio, Sound sound);
