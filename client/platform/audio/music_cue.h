// A request to play a piece of music.
#pragma once

#include "client/platform/audio/sound_cue.h"

enum { MUSIC_NAME_SIZE = 256 };

// A piece is a folder of looping patches, which play together. Each repeats at its own length.
typedef struct {
    char name[MUSIC_NAME_SIZE]; // its path within the folder of all music
    const char *fallback; // the piece that plays if there is no such one, or NULL. Never freed
    VolumeGroup group;
    float fade;    // seconds, both in and out
    Seconds start; // how far into the piece it begins
} MusicCue;
