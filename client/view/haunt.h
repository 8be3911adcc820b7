// The pictures of the ghosts that run with one seat.
#pragma once

#include "race/troupe.h"
#include "view/phantom.h"

typedef struct {
    RunId run;
    Phantom phantom;
    bool seen; // in this frame
    float opacity;
    char label[2 * NAME_SIZE]; // empty for none
    Colour colour;
} Apparition;

// A zeroed one is empty.
typedef struct {
    LIST(Apparition) apparitions;
} Haunt;

// Once a frame. `troupe` may be NULL.
void haunt_update(Haunt *haunt, const Troupe *troupe, const Figures *figures, float dt);
void haunt_release(Haunt *haunt);

void haunt_draw(const Haunt *haunt, const Art *art, const Camera *camera);
