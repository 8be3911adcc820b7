// The game's music: the menu's tune, and a piece for each theme.
#pragma once

#include "client/platform/audio/music_cue.h"

MusicCue game_music_of_menu(void);

// A theme that is empty or has no music gets the default theme's. The name must be plain, as a
// Design's is. The piece starts `now` seconds in, so that no two matches begin alike.
MusicCue game_music_of_theme(const char *theme, Seconds now);
