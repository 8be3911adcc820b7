#include "client/view/entities/weapon_renderer.h"

#include "client/view/entities/aura_style.h"
#include "client/view/entities/tee_rig.h"

#define WEAPON_RADIUS 140.0F // from the tee's centre, with the flash
#define FLASH_TIME 0.07F
#define SLASH_TIME 0.16F

// How a weapon is held, in units from the grip.
typedef struct {
    Vec2 picture; // the centre of its picture
    float angle;  // from the aim, at rest
    float muzzle; // zero for one that is swung
    float flash;  // the scale of its muzzle flash or slash
} Hold;

static const Hold holds[] = {[WEAPON_HAMMER] = {{17, 0}, -62 * DEGREE, 0, 0.85F},
                             [WEAPON_PISTOL] = {{11, 0}, 0, 29, 0.7F},
                             [WEAPON_SHOTGUN] = {{15, 0}, 0, 46, 1.25F},
                             [WEAPON_GRENADE] = {{14, -1}, 0, 44, 1.05F},
                             [WEAPON_LASER] = {{16, 0}, 0, 48, 0.8F},
                             [WEAPON_PULLER] = {{14, 0}, 0, 40, 0.8F},
                             [WEAPON_NINJA] = {{25, 0}, -48 * DEGREE, 0, 1.3F}};
ASSERT_ROWS(holds, WEAPON_COUNT);

static void draw_flash(const EntityArt *entity_art, Weapon weapon, const TeeRig *rig, float age) {
    const Hold *hold = &holds[weapon];
    const Colour colour = weapon_colour(weapon);
    if (hold->muzzle == 0) {
        sprite_draw(entity_art->sprites, entity_art->fixed_sprites[ART_SLASH],
                    transform_scale(transform_translate(rig->barrel, (Vec2){18, 0}), hold->flash,
                                    hold->flash),
                    colour_fade(colour, 1 - age / SLASH_TIME));
    } else if (age < FLASH_TIME) {
        const float size = hold->flash * lerp(1, 0.6F, age / FLASH_TIME);
        const Transform muzzle = transform_translate(rig->grip, (Vec2){hold->muzzle - 2, 0});
        const float layers[] = {size, size * 0.62F};
        for (int32_t i = 0; i < COUNT_OF(layers); i++) {
            sprite_draw(
                entity_art->sprites, entity_art->fixed_sprites[ART_MUZZLE_FLASH],
                transform_translate(transform_scale(muzzle, layers[i], layers[i]), (Vec2){24, 0}),
                i == 0 ? colour : COLOUR_WHITE);
        }
    }
}

void tee_draw_weapon(const EntityArt *entity_art, const Camera *camera, const TeeSkin *skin,
                     const TeeAnimator *animator) {
    const TeeMotion *motion = &animator->motion;
    if (motion->weapon == WEAPON_NONE || !is_on_screen(camera, motion->position, WEAPON_RADIUS)) {
        return;
    }
    const TeeRig rig =
        tee_rig_pose(entity_art, skin, animator, camera_transform(camera, motion->position));
    if (animator->fired == motion->weapon) {
        draw_flash(entity_art, motion->weapon, &rig, animator->since_trigger[TRIGGER_FIRED]);
    }
    const float opacity = aura_style_of(entity_art, animator).detail_opacity;
    const Hold *hold = &holds[motion->weapon];
    const Transform grip = transform_rotate(rig.grip, hold->angle);
    sprite_draw_outlined(entity_art->sprites, entity_art->weapons[motion->weapon],
                         transform_translate(grip, hold->picture),
                         colour_fade(COLOUR_WHITE, opacity));
    sprite_draw_outlined(entity_art->sprites,
                         skin_of_part(entity_art, skin, PART_HANDS)->parts[PART_HANDS],
                         transform_translate(grip, (Vec2){2, hold->muzzle > 0 ? 6 : 0}),
                         colour_fade(skin->colours[PART_HANDS], opacity));
}
