// The samples of a piece of music: loops that play together.
#pragma once

#include "client/platform/audio/music_cue.h"
#include "client/platform/audio/synth.h"
#include "shared/base/memory.h"

#include <stdatomic.h>

typedef struct {
    Pcm pcm;
    int32_t sample_rate;
    int32_t index;    // of the frame that is playing
    int32_t fraction; // of the way to the next frame, out of SAMPLE_RATE
} MusicLoop;

typedef LIST(MusicLoop) Music;

// Synthesises the cue's piece from the folder of all music, which is slow. A broken patch is
// skipped, with an alert. Once another thread sets `cancelled`, the remaining patches are skipped
// too.
Music music_synthesise(const char *folder, const MusicCue *cue, const atomic_bool *cancelled);
void music_release(Music *music);

// The sum of the loops for the next frame at SAMPLE_RATE, on the scale of 16 bits.
StereoSample music_next_sample(Music *music);
