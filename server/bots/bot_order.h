// Where a mod wants a bot to be.
#pragma once

#include "shared/units/units.h"

typedef struct {
    Vec2d place;
    double radius;
    double utility; // a fair fight has 1; 0 for no order
} BotOrder;
