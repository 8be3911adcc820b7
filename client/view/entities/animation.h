// Keyframe animations, from .ani files. docs/skins.md describes the format.
#pragma once

#include "client/platform/graphics/geometry.h"
#include "shared/base/error.h"
#include "shared/map/map.h"

enum { ANIMATION_MAX_KEYS = 16 };

// The animations that a skin has. The first five are stances, which blend into each other, and the
// rest play once on top of them. Firing clips are in the order of Weapon.
typedef enum {
    CLIP_IDLE,
    CLIP_WALK,
    CLIP_RUN,
    CLIP_JUMP,
    CLIP_HOOK,
    CLIP_DOUBLE_JUMP,
    CLIP_BLINK,
    CLIP_FIRE_HAMMER,
    CLIP_COUNT = CLIP_FIRE_HAMMER + WEAPON_COUNT - WEAPON_HAMMER,
    STANCE_COUNT = CLIP_DOUBLE_JUMP
} Clip;

typedef enum {
    BONE_BODY,
    BONE_EARS,
    BONE_EYES,
    BONE_BACK_FOOT,
    BONE_FRONT_FOOT,
    BONE_WEAPON,
    BONE_COUNT
} Bone;

// An offset from the rest pose, so that poses combine by adding.
typedef struct {
    Vec2 offset;
    float angle;
    Vec2 stretch; // added to a scale of 1
} BonePose;

typedef struct {
    float time; // a fraction of the duration
    BonePose pose;
} Keyframe;

typedef struct {
    Keyframe keys[ANIMATION_MAX_KEYS];
    int32_t count;
} BoneTrack;

typedef struct {
    float duration; // seconds
    BoneTrack tracks[BONE_COUNT];
} Animation;

// The error names the file and the field.
bool animation_load(Animation *animation, const char *path, Error *error);

// Adds `weight` times the pose at `phase`, which runs from 0 to 1.
void animation_blend(const Animation *animation, float phase, float weight,
                     BonePose pose[BONE_COUNT]);

// Translates, rotates and scales `rest`, in that order.
Transform bone_transform(Transform rest, BonePose pose);

// The file's name, without ".ani".
const char *clip_name(Clip clip);
