// A tee that is moved by hand instead of by the rules, for showing.
#pragma once

#include "client/view/entities/tee_renderer.h"

// A zeroed one is ready.
typedef struct {
    TeeAnimator animator;
    Seconds moved_at; // 0 before the first move
} PreviewTee;

// Call once a frame. Puppets with different seeds blink out of step.
void preview_tee_move(PreviewTee *preview, const TeeMotion *motion, uint32_t seed, Seconds now);

void preview_tee_draw(const PreviewTee *preview, EntityArt *entity_art, const Camera *camera,
                      const TeeSkin *skin);

// A camera that puts the world's origin at a pixel, with `scale` pixels to the unit.
Camera preview_tee_camera(Rect viewport, Vec2 origin, float scale);
