// Where springs throw a tee, found by simulating each throw with the real rules.
#pragma once

#include "shared/sim/tuning.h"

enum { SPRING_ARC_STEPS = 90 }; // simulated of each throw

// A tee that touches the spring at cell `from` can be in cell `to` so many steps later.
typedef struct {
    int32_t to, from, steps;
} SpringArcPoint;

typedef LIST(SpringArcPoint) SpringArcs; // by `to`

void spring_arcs_build(SpringArcs *arcs, const Map *map, const Rules *rules);

// The index of the first point whose `to` is that cell or a later one.
int32_t spring_arcs_first(const SpringArcs *arcs, int32_t cell);
