// Plays one piece of music at a time, and crossfades to the next. A piece is synthesised when it is
// asked for and freed when it has faded out. Calls must not overlap.
#pragma once

#include "client/platform/audio/music_cue.h"
#include "client/platform/audio/pcm.h"

typedef struct MusicPlayer MusicPlayer;

// `folder` holds all the pieces. `thread_name` is as for worker_create.
MusicPlayer *music_player_create(const char *folder, const char *thread_name);
void music_player_destroy(MusicPlayer *player);

// Call it every frame with the piece that should play, or NULL for none. A piece whose volume is 0
// counts as none. Cues with the same name are the same piece.
void music_player_update(MusicPlayer *player, const MusicCue *cue, const Volumes *volumes);

// Adds the next `count` frames to `mix`. It does not allocate.
void music_player_mix(MusicPlayer *player, const Volumes *volumes, StereoSample *mix,
                      int32_t count);
