// The colour of a split time, shared by the split timer and the particles at a waypoint.
#pragma once

#include "client/model/world/event_bus.h"
#include "client/ui/ui_painter.h"

static inline Colour split_comparison_colour(SplitComparison comparison) {
    return comparison == SPLIT_UNKNOWN  ? COLOUR_WHITE
           : comparison == SPLIT_AHEAD  ? COLOUR_AHEAD
           : comparison == SPLIT_BEHIND ? COLOUR_ALARM
                                        : COLOUR_GOLD;
}
