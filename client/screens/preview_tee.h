// A tee that is animated by a page, and not by the rules.
#pragma once

#include "client/ui/ui_painter.h"
#include "client/view/entities/tee_renderer.h"

// A zeroed one is ready.
typedef struct {
    TeeAnimator animator;
    Vec2 position;
    Seconds moved_at; // 0 before the first move
} PreviewTee;

// Call once a frame. Tees with different seeds blink out of step.
void preview_tee_move(PreviewTee *preview, const TeeMotion *motion, uint32_t seed, Seconds now);

void preview_tee_draw(const PreviewTee *preview, const EntityArt *entity_art, const Camera *camera,
                      const TeeSkin *skin);

// On a page, with the world's origin at `origin` and `zoom` UI units to the world's. If it `hangs`,
// its hook is at the origin.
void preview_tee_paint(const PreviewTee *preview, const UiPainter *painter, const EntityArt *art,
                       const TeeSkin *skin, Vec2 origin, float zoom, bool hangs);
