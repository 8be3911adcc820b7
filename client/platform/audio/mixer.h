// Mixes the playing sounds into one stream. It uses no device, clock or lock.
#pragma once

#include "client/platform/audio/music_player.h"
#include "client/platform/audio/sound_bank.h"
#include "client/platform/audio/sound_cue.h"

typedef struct Mixer Mixer;

// Both must outlive it. `music` may be NULL.
Mixer *mixer_create(const SoundBank *bank, MusicPlayer *music);
void mixer_destroy(Mixer *mixer);

void mixer_set_volumes(Mixer *mixer, Volumes volumes);
// As music_player_update, for a mixer that has a player.
void mixer_set_music(Mixer *mixer, const MusicCue *cue);

// Never picks the same variant twice in a row. Voice stealing: when all voices are busy it replaces
// the quietest, unless this cue is quieter still.
void mixer_play(Mixer *mixer, SoundCue cue);

// Ends every cue that has these samples, at once.
void mixer_stop(Mixer *mixer, const SoundVariants *samples);

// Gives the next `count` frames, none of which clips. It does not allocate.
void mixer_render(Mixer *mixer, PcmFrame *out, int32_t count);
