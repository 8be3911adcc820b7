// Draws tees: alive, as ghosts, as portraits and as debris.
#pragma once

#include "client/view/entities/skin.h"
#include "client/view/entities/tee_animator.h"
#include "client/view/entities/weapon_renderer.h"

// With its auras.
void tee_draw(const EntityArt *art, const Camera *camera, const TeeSkin *skin,
              const TeeAnimator *animator);

// In a match: with its weapon too, and with a rim unless it is faded.
void tee_draw_player(const EntityArt *art, const Camera *camera, const TeeSkin *skin,
                     const TeeAnimator *animator);

// From 0, for a tee whose auras hide it, to 1. Whatever would give it away should fade by this.
float tee_visibility(const EntityArt *art, const TeeSkin *skin, const TeeAnimator *animator);

// Pale and see-through, for a tee that nothing can touch.
void tee_draw_ghost(const EntityArt *art, const Camera *camera, const TeeSkin *skin,
                    const TeeAnimator *animator);

// For the HUD and menus: standing still and unarmed, with a body `size` pixels across.
void tee_draw_portrait(const EntityArt *art, const TeeSkin *skin, Face face, Vec2 centre,
                       float size);

// The same death always scatters the same way, whenever a player first sees it.
typedef struct {
    Vec2 position, velocity; // when it died
    float age;               // seconds since
    uint32_t seed;
} TeeDebris;

// The tee's parts flying apart. After a second or so nothing is left.
void tee_draw_debris(const EntityArt *art, const Camera *camera, const TeeSkin *skin,
                     const TeeDebris *debris);
