// Chooses the music for the screens that are open.
#pragma once

#include "client/app/navigation.h"

// A zeroed one is ready.
typedef struct {
    bool has_volume;
    int32_t volume; // of match music, in the last frame
    Seconds preview_until;
} MusicChoice;

// Call it every frame. A match or a demo has the music of its map's theme, and none until the map
// has loaded, when this returns false. The menu has its tune, except that a change to the volume of
// match music plays some of that.
bool music_choose(MusicChoice *choice, const Navigation *navigation, Seconds now, MusicCue *cue);
