// The transform of each part of a tee this frame. Private to this folder.
#pragma once

#include "client/view/entities/entity_art_internal.h"
#include "client/view/entities/skin.h"

// Each transform takes a part's own units to pixels.
typedef struct {
    Transform body, ears, snout, eyes, back_foot, front_foot;
    Transform grip;   // at the hand, with x along the weapon
    Transform barrel; // the same before recoil or a swing
    Face face;
} TeeRig;

// `centre` takes world units around the tee's centre to pixels.
TeeRig tee_rig_pose(const EntityArt *art, const TeeSkin *skin, const TeeAnimator *animator,
                    Transform centre);

static inline const LoadedSkin *skin_of_part(const EntityArt *art, const TeeSkin *skin,
                                             SkinPart part) {
    return &art->library.skins.items[skin->sources[part]];
}
