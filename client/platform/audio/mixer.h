// Mixes the playing sounds into one stream. It uses no device, clock or lock.
#pragma once

#include "client/platform/audio/sound_bank.h"
#include "client/platform/audio/sound_cue.h"

typedef struct Mixer Mixer;

// The bank must outlive it.
Mixer *mixer_create(const SoundBank *bank);
void mixer_destroy(Mixer *mixer);

void mixer_set_volumes(Mixer *mixer, Volumes volumes);
void mixer_set_music(Mixer *mixer, bool playing);

// Never picks the same variant twice in a row. Voice stealing: when all voices are busy it replaces
// the quietest, unless this cue is quieter still.
void mixer_play(Mixer *mixer, SoundCue cue);

// Ends every cue that has these samples, at once.
void mixer_stop(Mixer *mixer, const SoundVariants *samples);

// Gives the next `count` frames, none of which clips. It does not allocate.
void mixer_render(Mixer *mixer, PcmFrame *out, int32_t count);
