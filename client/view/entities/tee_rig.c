#include "client/view/entities/tee_rig.h"

// In world units from the tee's centre, as it faces right.
#define FLOOR_Y 15.0F
#define BODY_Y (-6.5F)
#define FOOT_Y 9.0F
#define BACK_FOOT_X 8.0F
#define FRONT_FOOT_X (-7.0F)
#define GRIP_DISTANCE 22.0F

// From the body's centre: where the eyes rest, and how far they move toward the aim.
#define EYES_Y (-1.0F)
static const Vec2 EYE_REACH = {6, 4.5F}, CLASSIC_EYE_REACH = {8, 6.4F};

#define BLINK_PERIOD 3.7F     // seconds
#define EYES_SHUT (-0.6F)     // the stretch from which the closed eyes are drawn instead
#define ANGRY_FACE_TIME 0.35F // seconds after a shot
#define JUMP_SPEED 650.0F     // the jump clip runs from rising this fast to falling this fast

static const Animation *animation_of(const EntityArt *art, const TeeSkin *skin, Clip clip) {
    const SkinLibrary *library = &art->library;
    return &library->animations.items[library->skins.items[skin->base].clips[clip]];
}

static float stance_phase(const TeeAnimator *animator, Clip clip, float duration, float facing) {
    switch (clip) {
    case CLIP_WALK:
    case CLIP_RUN:
        // Played backward when the tee backs away from its aim.
        return fraction(animator->walk_phase * facing);
    case CLIP_JUMP:
        return saturate(0.5F + animator->motion.velocity.y / (2 * JUMP_SPEED));
    default:
        return fraction(animator->clock / duration);
    }
}

static Face expression_of(const TeeAnimator *animator) {
    if (animator->face_seconds_left > 0) {
        return animator->face;
    }
    if (animator->since_trigger[TRIGGER_FIRED] < ANGRY_FACE_TIME ||
        animator->motion.weapon == WEAPON_NINJA) {
        return FACE_ANGRY;
    }
    return animator->motion.velocity.y > 2 * JUMP_SPEED ? FACE_SURPRISED : FACE_NORMAL;
}

static void play_once(const Animation *animation, float age, BonePose pose[BONE_COUNT]) {
    if (age < animation->duration) {
        animation_blend(animation, age / animation->duration, 1, pose);
    }
}

static void blend_clips(const EntityArt *art, const TeeSkin *skin, const TeeAnimator *animator,
                        float facing, BonePose pose[BONE_COUNT]) {
    for (Clip clip = 0; clip < STANCE_COUNT; clip++) {
        const Animation *stance = animation_of(art, skin, clip);
        animation_blend(stance, stance_phase(animator, clip, stance->duration, facing),
                        animator->stances[clip], pose);
    }
    play_once(animation_of(art, skin, CLIP_DOUBLE_JUMP),
              animator->since_trigger[TRIGGER_AIR_JUMPED], pose);
    if (expression_of(animator) == FACE_NORMAL) {
        play_once(animation_of(art, skin, CLIP_BLINK), fmodf(animator->clock, BLINK_PERIOD), pose);
    }
    if (animator->fired != WEAPON_NONE && animator->fired == animator->motion.weapon) {
        const Clip clip = (Clip)(CLIP_FIRE_HAMMER + (animator->fired - WEAPON_HAMMER));
        play_once(animation_of(art, skin, clip), animator->since_trigger[TRIGGER_FIRED], pose);
    }
}

// The body squashes and leans about the floor, so that it stays on its feet.
static Transform rest_body(const TeeAnimator *animator, Transform root, float facing) {
    const float age = animator->since_squash;
    const float squash = animator->squash * expf(-7 * age) * cosf(17 * age);
    Transform body = transform_translate(root, (Vec2){0, FLOOR_Y});
    body = transform_scale(transform_rotate(body, animator->lean * facing), 1 + squash, 1 - squash);
    return transform_translate(body, (Vec2){0, BODY_Y - FLOOR_Y});
}

TeeRig tee_rig_pose(const EntityArt *art, const TeeSkin *skin, const TeeAnimator *animator,
                    Transform centre) {
    const float aim = animator->motion.aim;
    const float facing = cosf(aim) < 0 ? -1 : 1;
    BonePose pose[BONE_COUNT] = {0};
    blend_clips(art, skin, animator, facing, pose);

    const float size =
        lerp(0.3F, 1, ease_out_back(animator->since_trigger[TRIGGER_SPAWNED] / 0.25F));
    const Transform root = transform_scale(centre, size * facing, size);
    TeeRig rig = {.face = expression_of(animator)};
    if (pose[BONE_EYES].stretch.y < EYES_SHUT) {
        rig.face = FACE_BLINK;
        pose[BONE_EYES].stretch = (Vec2){0};
    }
    rig.body = bone_transform(rest_body(animator, root, facing), pose[BONE_BODY]);
    rig.ears = bone_transform(rig.body, pose[BONE_EARS]);
    const PartArt *eyes = &skin_of_part(art, skin, PART_EYES)->parts[PART_EYES];
    const bool is_classic =
        part_is_classic(eyes) && sprite_request(art->sprites, eyes->plain.fill, rig.body);
    const Vec2 reach = is_classic ? CLASSIC_EYE_REACH : EYE_REACH;
    const Vec2 eye_offset = {animator->eye_direction.x * facing * reach.x,
                             animator->eye_direction.y * reach.y + EYES_Y};
    rig.snout = transform_translate(rig.body, eye_offset);
    rig.eyes = bone_transform(rig.snout, pose[BONE_EYES]);
    rig.back_foot = bone_transform(transform_translate(root, (Vec2){BACK_FOOT_X, FOOT_Y}),
                                   pose[BONE_BACK_FOOT]);
    rig.front_foot = bone_transform(transform_translate(root, (Vec2){FRONT_FOOT_X, FOOT_Y}),
                                    pose[BONE_FRONT_FOOT]);

    const float switch_scale = lerp(0.5F, 1, ease_out_back(animator->since_switch / 0.15F));
    const Transform arm = transform_scale(transform_rotate(centre, aim), size, size * facing);
    rig.barrel = transform_scale(transform_translate(arm, (Vec2){GRIP_DISTANCE, 0}), switch_scale,
                                 switch_scale);
    rig.grip = bone_transform(rig.barrel, pose[BONE_WEAPON]);
    return rig;
}
