// A request to play a sound, and the volumes that it is played at.
#pragma once

#include "shared/base/common.h"

// Which volume applies.
typedef enum {
    VOLUME_GROUP_EFFECTS,
    VOLUME_GROUP_INTERFACE,
    VOLUME_GROUP_MENU_MUSIC,
    VOLUME_GROUP_MATCH_MUSIC,
    VOLUME_GROUP_COUNT
} VolumeGroup;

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
    float master;
    float groups[VOLUME_GROUP_COUNT];
} Volumes;

#define FULL_VOLUMES ((Volumes){1, {1, 1, 1, 1}})

// Sliders are squared, so that loudness changes evenly along them.
static inline float volumes_gain(const Volumes *volumes, VolumeGroup group) {
    const float level = volumes->master * volumes->groups[group];
    return level * level;
}
