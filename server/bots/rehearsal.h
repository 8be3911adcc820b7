// Plays a manoeuvre out with the real rules, and says how good it is.
#pragma once

#include "bots/pilot.h"

typedef struct {
    double cost; // about the tiles still to go, on average; risk and effort add to it
    double gain; // how much closer to the goal it ends, in tiles; infinite if it gets there
    bool deadly;
} Verdict;

// Gives up, with a cost of `to_beat` or more, once the manoeuvre has no hope of being cheaper.
Verdict rehearse(const Situation *me, const Course *course, const Route *route,
                 const Manoeuvre *manoeuvre, double to_beat);
