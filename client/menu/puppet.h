// A tee that is moved by hand instead of by the rules, for showing.
#pragma once

#include "figures/tee.h"

// A zeroed one is ready.
typedef struct {
    TeeAnimator animator;
    Seconds moved_at; // 0 before the first move
} Puppet;

// Call once a frame. Puppets with different seeds blink out of step.
void puppet_move(Puppet *puppet, const TeeMotion *motion, uint32_t seed, Seconds now);

void puppet_draw(const Puppet *puppet, Figures *figures, const Camera *camera, const TeeSkin *skin);

// A camera that puts the world's origin at a pixel, with `scale` pixels to the unit.
Camera puppet_camera(Rect viewport, Vec2 origin, float scale);
