// How each key track is labelled and coloured, on the map and in the timeline.
#pragma once

#include "client/model/route/key_tracks.h"
#include "client/platform/graphics/colour.h"

typedef struct {
    const char *name, *letter;
    Colour colour;
} KeyTrackStyle;

KeyTrackStyle track_style(KeyTrack track);
