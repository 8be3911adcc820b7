// Which sounds a program has. A sound is an index into `names`.
#pragma once

#include "shared/base/file.h"
#include "shared/base/path.h"

typedef struct {
    char folder[PATH_SIZE];
    const char *const *names; // of its patch files, without ".json", in the order of synthesis
    int32_t count;
    char music_folder[PATH_SIZE]; // see MusicCue
} SoundList;
