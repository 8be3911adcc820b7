// The picture of one tee of a run that is played again.
#pragma once

#include "figures/tee.h"
#include "race/ghost.h"
#include "view/art.h"

// A plain value.
typedef struct {
    TeeSkin skin;
    TeeAnimator animator;
    GhostTee tee;
} Phantom;

Phantom phantom_of(const Figures *figures, const Profile *profile, uint32_t seed);

// Once a frame, with the seconds since the last.
void phantom_update(Phantom *phantom, const GhostTee *tee, float dt);

// With its hook and weapon.
void phantom_draw(const Phantom *phantom, const Art *art, const Camera *camera, float opacity);
