#include "client/view/entities/weapon_renderer.h"

#include "client/view/entities/aura_style.h"
#include "client/view/entities/part_layer.h"
#include "client/view/entities/tee_rig.h"

#define WEAPON_RADIUS 160.0F // from the tee's centre, with the flash or flame
#define JETPACK_NOZZLE 44.0F // from the tee's centre
#define FLASH_TIME 0.07F
#define SLASH_TIME 0.16F

// How a weapon is held, in units from the grip.
typedef struct {
    Vec2 sprite_centre; // the centre of its image
    float angle;        // from the aim, at rest
    float muzzle;       // zero for one that is swung
    float flash;        // the scale of its muzzle flash or slash
} WeaponPose;

static const WeaponPose weapon_poses[] = {[WEAPON_HAMMER] = {{17, 0}, -62 * DEGREE, 0, 0.85F},
                                          [WEAPON_PISTOL] = {{11, 0}, 0, 29, 0.7F},
                                          [WEAPON_SHOTGUN] = {{15, 0}, 0, 46, 1.25F},
                                          [WEAPON_GRENADE] = {{14, -1}, 0, 44, 1.05F},
                                          [WEAPON_LASER] = {{16, 0}, 0, 48, 0.8F},
                                          [WEAPON_PULLER] = {{14, 0}, 0, 40, 0.8F},
                                          [WEAPON_NINJA] = {{25, 0}, -48 * DEGREE, 0, 1.3F}};
ASSERT_ROWS(weapon_poses, WEAPON_COUNT);

static void draw_flash(const EntityArt *art, Weapon weapon, const TeeRig *rig, float age,
                       float opacity) {
    const WeaponPose *pose = &weapon_poses[weapon];
    const Colour colour = weapon_colour(weapon);
    if (pose->muzzle == 0) {
        sprite_draw(art->sprites, art->fixed_sprites[SPRITE_SLASH],
                    transform_scale(transform_translate(rig->barrel, (Vec2){18, 0}), pose->flash,
                                    pose->flash),
                    colour_fade(colour, opacity * (1 - age / SLASH_TIME)));
    } else if (age < FLASH_TIME) {
        const float size = pose->flash * lerp(1, 0.6F, age / FLASH_TIME);
        const Transform muzzle = transform_translate(rig->grip, (Vec2){pose->muzzle - 2, 0});
        const float layers[] = {size, size * 0.62F};
        for (int32_t i = 0; i < COUNT_OF(layers); i++) {
            sprite_draw(
                art->sprites, art->fixed_sprites[SPRITE_MUZZLE_FLASH],
                transform_translate(transform_scale(muzzle, layers[i], layers[i]), (Vec2){24, 0}),
                colour_fade(i == 0 ? colour : COLOUR_WHITE, opacity));
        }
    }
}

static void draw_jetpack_flame(const EntityArt *art, const TeeSkin *skin,
                               const TeeAnimator *animator, Transform centre, float opacity) {
    const float aim = animator->motion.aim;
    const EffectInstance flame = {
        .effect = effect_of_kind(art, skin, EFFECT_JETPACK),
        .transform = transform_translate(centre, vec2_scale(vec2_from_angle(aim), JETPACK_NOZZLE)),
        .age = animator->clock,
        .loops = true,
        .angle = aim + HALF_TURN / 2,
        .velocity = animator->smoothed_velocity,
        .colour = COLOUR_WHITE,
        .opacity = opacity};
    effect_instance_draw(art, &flame, EFFECT_LAYER_BEHIND);
    effect_instance_draw(art, &flame, EFFECT_LAYER_IN_FRONT);
}

void tee_draw_weapon_at(const EntityArt *art, const TeeSkin *skin, const TeeAnimator *animator,
                        Transform centre) {
    const TeeMotion *motion = &animator->motion;
    if (motion->weapon == WEAPON_NONE) {
        return;
    }
    const TeeRig rig = tee_rig_pose(art, skin, animator, centre);
    const float opacity = aura_style_of(art, skin, animator).detail_opacity;
    if (motion->jetpack_fires) {
        draw_jetpack_flame(art, skin, animator, centre, opacity);
    } else if (animator->fired == motion->weapon) {
        draw_flash(art, motion->weapon, &rig, animator->since_trigger[TRIGGER_FIRED], opacity);
    }
    const WeaponPose *pose = &weapon_poses[motion->weapon];
    const Transform grip = transform_rotate(rig.grip, pose->angle);
    sprite_draw_outlined(art->sprites, art->weapons[motion->weapon],
                         transform_translate(grip, pose->sprite_centre),
                         colour_fade(COLOUR_WHITE, opacity));
    PartLayer hand = part_layer(art, skin, PART_HANDS,
                                transform_translate(grip, (Vec2){2, pose->muzzle > 0 ? 6 : 0}));
    hand.colour = colour_fade(hand.colour, opacity);
    part_layer_draw(art, &hand);
}

void tee_draw_weapon(const EntityArt *art, const Camera *camera, const TeeSkin *skin,
                     const TeeAnimator *animator) {
    if (is_on_screen(camera, animator->motion.position, WEAPON_RADIUS)) {
        tee_draw_weapon_at(art, skin, animator,
                           camera_transform(camera, animator->motion.position));
    }
}
