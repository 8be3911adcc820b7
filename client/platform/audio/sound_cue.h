// A request to play a sound, and the volumes that it is played at.
#pragma once

#include "shared/base/common.h"

// Which volume applies. Music has its own.
typedef enum { VOLUME_GROUP_EFFECTS, VOLUME_GROUP_INTERFACE } VolumeGroup;

typedef struct {
    int32_t sound; // an index into the SoundList
    VolumeGroup group;
    float gain;      // from 0 to 1
    float pan;       // from -1, the left, to 1
    float semitones; // up from the patch's pitch, which also shortens it
    // If not NULL, these play in place of `sound`. Stop them before they are freed.
    const struct SoundVariants *samples;
    // For such samples: they repeat, and a later cue only changes their gain. A gain of 0 ends it.
    bool loops;
} SoundCue;

// Each is a slider's position, from 0 to 1.
typedef struct {
    float master, effects, music, interface;
} Volumes;
