// Samples a design's envelopes (keyframed animations) at a given time.
#pragma once

#include "client/platform/graphics/colour.h"
#include "shared/map/design.h"

typedef struct {
    Vec2 offset;
    float angle; // in radians
} EnvelopeValue;

// With no envelope, or an empty one, these change nothing.
EnvelopeValue envelope_value(const Design *design, EnvelopeUse use, Seconds time);
Colour envelope_tint(const Design *design, EnvelopeUse use, Seconds time, DesignColour colour);
