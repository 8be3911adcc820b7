// The landmarks that ship with the game. Each is a picture, assets/landmarks/NAME.svg.
#pragma once

#include <stdint.h>

typedef enum {
    LANDMARK_BEHIND,   // the terrain, and faded toward the sky's colour
    LANDMARK_BURIED,   // shows only on solid tiles, and is faded toward the rock's colour
    LANDMARK_CLADDING, // shows only on solid tiles, in its own colours
} LandmarkPlace;

typedef struct {
    const char *name;
    LandmarkPlace place;
} LandmarkKind;

// From index 0; NULL past the last.
const LandmarkKind *landmark_kind_at(int32_t index);

// In any letter case; NULL if there is none.
const LandmarkKind *landmark_kind_named(const char *name);

// The name that takes the fewest edits of a letter to reach.
const char *landmark_nearest_name(const char *typed);
