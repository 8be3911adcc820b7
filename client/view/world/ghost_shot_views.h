// Draws ghosts' projectiles, beams and explosions, each as faintly as its ghost.
#pragma once

#include "client/model/race/ghost_shots.h"
#include "client/view/world/render_assets.h"

typedef struct {
    VisibleShot shot;
    float opacity;
} GhostProjectileView;

typedef struct {
    Event event;
    float age, opacity;
} GhostShotEventView;

// A copy for one frame. A zeroed one is empty.
typedef struct {
    LIST(GhostProjectileView) projectiles;
    LIST(GhostShotEventView) events;
} GhostShotViews;

void ghost_shot_views_clear(GhostShotViews *views);
void ghost_shot_views_add(GhostShotViews *views, const GhostShots *shots, float opacity);
void ghost_shot_views_release(GhostShotViews *views);

// `time` is any clock that runs steadily.
void ghost_shot_views_draw(const GhostShotViews *views, const RenderAssets *art,
                           const Camera *camera, Seconds time);
