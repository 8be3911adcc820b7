// Where each piece of a tee is this frame. Private to this folder.
#pragma once

#include "figures/library.h"

// Each transform takes a piece's own units to pixels.
typedef struct {
    Transform body, ears, snout, eyes, back_foot, front_foot;
    Transform grip;   // at the hand, with x along the weapon
    Transform barrel; // the same before recoil or a swing
    Face face;
} Rig;

// `centre` takes world units around the tee's centre to pixels.
Rig rig_pose(const Figures *figures, const TeeSkin *skin, const TeeAnimator *animator,
             Transform centre);

static inline const Outfit *outfit_for(const Figures *figures, const TeeSkin *skin, SkinPart part) {
    return &figures->wardrobe.outfits.items[skin->sources[part]];
}
