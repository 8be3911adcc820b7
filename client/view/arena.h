// One stage's world, drawn in the fixed order: background, grid, terrain, doors, ghosts, hooks,
// weapons, tees, pickups, particles, foreground; and then what floats over the tees.
#pragma once

#include "prefs/prefs.h"
#include "scenery/scenery.h"
#include "view/art.h"
#include "view/haunt.h"
#include "view/sparks.h"

typedef struct {
    const Art *art;
    const Outlook *outlook;
    const Camera *camera;
    const Scenery *scenery; // prepared for that camera
    const Cast *cast;
    const Haunt *haunt;
    const Sparks *sparks;
    AccessPrefs access;
    Seconds time;
} Arena;

void arena_draw(const Arena *arena);
