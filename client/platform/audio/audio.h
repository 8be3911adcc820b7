// The audio device. Call it from one thread; mixing and synthesis run on their own threads.
#pragma once

#include "client/platform/audio/music_cue.h"
#include "client/platform/audio/sound_cue.h"
#include "client/platform/audio/sound_list.h"

typedef struct Audio Audio;

// Copies the list, and borrows its names.
Audio *audio_create(const SoundList *sounds);
// Starts a thread that opens the device, and opens one again whenever there is none. Call it once
// SDL's other subsystems are running, and stop none before audio_destroy. Without a device the
// other calls do nothing. A sound that is played before it has been synthesised is not heard.
void audio_start(Audio *audio);
// `audio` may be NULL.
void audio_destroy(Audio *audio);

// Whether there is a device, and the listed sounds have been synthesised.
bool audio_ready(const Audio *audio);

// They all start at 1.
void audio_set_volumes(Audio *audio, Volumes volumes);

void audio_play(Audio *audio, SoundCue cue);

// Ends every cue that has these samples, so that they can be freed.
void audio_stop(Audio *audio, const struct SoundVariants *samples);

// Call it every frame with the piece that should play, or NULL for none. It crossfades.
void audio_set_music(Audio *audio, const MusicCue *cue);
