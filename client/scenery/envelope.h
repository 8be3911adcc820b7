// The value of a design's animations at a moment.
#pragma once

#include "graphics/colour.h"
#include "map/design.h"

typedef struct {
    Vec2 offset;
    float angle; // in radians
} Pose;

// With no envelope, or an empty one, these change nothing.
Pose envelope_pose(const Design *design, EnvelopeUse use, Seconds time);
Colour envelope_tint(const Design *design, EnvelopeUse use, Seconds time, DesignColour colour);
