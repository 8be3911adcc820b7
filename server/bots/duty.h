// What the flags ask of a bot.
#pragma once

#include "bots/situation.h"

typedef struct {
    double appeal; // on the scale of errand.c; 0 if there is nothing to do
    Place place;
    bool exact; // it must get to the very place, rather than stay around it
} Duty;

Duty duty_of(const Situation *me);
