// Animates and draws one tee of a replayed run.
#pragma once

#include "client/model/race/ghost.h"
#include "client/view/entities/tee_renderer.h"
#include "client/view/world/render_assets.h"

// It owns nothing, and may be copied.
typedef struct {
    TeeSkin skin;
    TeeAnimator animator;
    GhostTee tee;
} GhostView;

GhostView ghost_view_make(const EntityArt *entity_art, const Profile *profile, uint32_t seed);

// Once a frame, with the seconds since the last.
void ghost_view_update(GhostView *ghost_view, const GhostTee *tee, float dt);

// With its hook and weapon.
void ghost_view_draw(const GhostView *ghost_view, const RenderAssets *art, const Camera *camera,
                     float opacity);
