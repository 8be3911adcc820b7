// Draws the weapon in a tee's hand.
#pragma once

#include "client/view/entities/skin.h"
#include "client/view/entities/tee_animator.h"

// The weapon and the hand on it, with any muzzle flash. Draw all weapons before any tee.
void tee_draw_weapon(const EntityArt *art, const Camera *camera, const TeeSkin *skin,
                     const TeeAnimator *animator);

// `centre` takes world units around the tee's centre to pixels.
void tee_draw_weapon_at(const EntityArt *art, const TeeSkin *skin, const TeeAnimator *animator,
                        Transform centre);
