#include "gallery/pages.h"

#include "figures/icons.h"
#include "figures/items.h"
#include "figures/tee.h"
#include "graphics/shapes.h"

#include <stdio.h>

#define SHEET_FOV 1.7F // shows 1129 by 635 units
#define BEAT 1.5F      // seconds between repeats of whatever plays once

static void caption(Gallery *gallery, const char *text, Vec2 world, float max_width) {
    const float scale = camera_scaling_factor(&gallery->camera);
    font_draw(gallery->font, text, camera_world_to_pixel(&gallery->camera, world),
              (TextStyle){12 * scale, COLOUR_WHITE, ALIGN_CENTRE, true, max_width * scale});
}

static TeeSkin skin_at(const Gallery *gallery, int32_t index, Team team) {
    TeeLook look = {0};
    snprintf(look.skin, sizeof look.skin, "%s",
             skin_name(gallery->figures, index % skin_count(gallery->figures)));
    return skin_resolve(gallery->figures, &look, team);
}

static void draw_skins(Gallery *gallery) {
    const Camera *camera = &gallery->camera;
    const int32_t count = skin_count(gallery->figures);
    const float size = 41 * camera_scaling_factor(camera);
    for (int32_t i = 0; i < count; i++) {
        const float x = 20 + 1090 * ((float)i + 0.5F) / (float)count;
        const TeeSkin own = skin_at(gallery, i, TEAM_NONE);
        const TeeSkin teamed = skin_at(gallery, i, i % 2 == 0 ? TEAM_RED : TEAM_BLUE);
        tee_draw_portrait(gallery->figures, &own, FACE_NORMAL,
                          camera_world_to_pixel(camera, (Vec2){x, 52}), size);
        caption(gallery, skin_name(gallery->figures, i), (Vec2){x, 85}, 64);
        tee_draw_portrait(gallery->figures, &teamed, (Face)(i % FACE_COUNT),
                          camera_world_to_pixel(camera, (Vec2){x, 135}), size);
    }
}

// Acts out `motion` from the start of the beat, with a poke unless that is POKE_COUNT.
static void perform(Gallery *gallery, int32_t skin_index, TeeMotion motion, TeePoke poke) {
    const TeeSkin skin = skin_at(gallery, skin_index, TEAM_NONE);
    TeeAnimator animator;
    tee_animator_init(&animator, (uint32_t)skin_index);
    tee_animator_update(&animator, &motion, 0);
    if (poke != POKE_COUNT) {
        tee_animator_poke(&animator, poke);
    }
    tee_animator_update(&animator, &motion, fmodf(gallery->time, BEAT));
    tee_draw_weapon(gallery->figures, &gallery->camera, &skin, &animator);
    tee_draw(gallery->figures, &gallery->camera, &skin, &animator);
}

static void draw_weapons(Gallery *gallery) {
    const Camera *camera = &gallery->camera;
    for (Weapon weapon = WEAPON_HAMMER; weapon < WEAPON_COUNT; weapon++) {
        const float x = 155 * (float)weapon - 100;
        TeeMotion motion = {.position = {x, 215}, .weapon = weapon, .grounded = true};
        perform(gallery, (int32_t)weapon, motion, POKE_COUNT);
        motion.position.y = 285;
        perform(gallery, (int32_t)weapon + 7, motion, POKE_FIRED);
        crosshair_draw(gallery->figures, weapon,
                       camera_world_to_pixel(camera, (Vec2){x + 100, 215}),
                       32 * camera_scaling_factor(camera));
    }
}

static void draw_stances(Gallery *gallery) {
    static const struct {
        const char *name;
        TeeMotion motion;
        TeePoke poke;
    } acts[] = {{"walk", {.velocity = {200, 0}, .grounded = true}, POKE_COUNT},
                {"run", {.velocity = {500, 0}, .grounded = true}, POKE_COUNT},
                {"jump", {.velocity = {0, -600}}, POKE_JUMPED},
                {"air jump", {.air_jump_spent = true}, POKE_AIR_JUMPED},
                {"hook", {.velocity = {-700, 0}, .aim = -2.4F, .hooking = true}, POKE_COUNT},
                {"hurt", {.grounded = true}, POKE_HURT},
                {"spawn", {.grounded = true}, POKE_SPAWNED}};
    for (int32_t i = 0; i < COUNT_OF(acts); i++) {
        TeeMotion motion = acts[i].motion;
        motion.position = (Vec2){50 + 65 * (float)i, 370};
        perform(gallery, 0, motion, acts[i].poke);
        caption(gallery, acts[i].name, vec2_add(motion.position, (Vec2){0, 32}), 0);
    }
    const TeeSkin skin = skin_at(gallery, 7, TEAM_NONE);
    tee_draw_debris(gallery->figures, &gallery->camera, &skin,
                    &(TeeDebris){.position = {520, 380}, .age = fmodf(gallery->time, BEAT)});
}

static void draw_items(Gallery *gallery) {
    Figures *figures = gallery->figures;
    const Camera *camera = &gallery->camera;
    const Seconds time = (Seconds)gallery->time;
    flag_draw(figures, camera, (Vec2){590, 395}, (Vec2){0}, team_colour(TEAM_RED), time);
    flag_draw(figures, camera, (Vec2){710, 395}, (Vec2){400, 0}, team_colour(TEAM_BLUE), time);
    hook_draw(figures, camera, (Vec2){730, 345}, (Vec2){880, 335});
    beam_draw(figures, camera, WEAPON_LASER, (Vec2){735, 375}, (Vec2){875, 368},
              fraction(gallery->time / BEAT));
    beam_draw(figures, camera, WEAPON_PULLER, (Vec2){735, 405}, (Vec2){875, 400},
              fraction(gallery->time / BEAT));
    for (Weapon weapon = WEAPON_PISTOL; weapon <= WEAPON_GRENADE; weapon++) {
        projectile_draw(figures, camera, weapon, (Vec2){850 + 45 * (float)weapon, 350},
                        (Vec2){1, 0}, time);
    }
    for (Icon icon = 0; icon < ICON_COUNT; icon++) {
        icon_draw(figures, icon, camera_world_to_pixel(camera, (Vec2){915 + 31 * (float)icon, 395}),
                  28 * camera_scaling_factor(camera), 0, COLOUR_WHITE);
    }
}

static void draw_effects(Gallery *gallery) {
    for (EffectKind kind = 0; kind < EFFECT_COUNT; kind++) {
        const Vec2 position = {kind == EFFECT_EXPLOSION ? 90 : 140 + 78 * (float)kind, 500};
        if (kind >= EFFECT_SKID && kind <= EFFECT_NINJA_TRAIL) {
            const Vec2 source = vec2_add_scaled(position, vec2_from_angle(9 * gallery->time), 24);
            particles_stream(gallery->particles, gallery->figures, kind, source, source,
                             gallery->dt);
        } else if (gallery_beat(gallery, BEAT)) {
            particles_burst(gallery->particles, gallery->figures, kind,
                            (Burst){.position = position,
                                    .colour = colour_rgb(0xFF8A35),
                                    .amount = kind == EFFECT_DAMAGE ? 4 : 1});
        }
        caption(gallery, effect_name(kind), (Vec2){position.x, 572}, 0);
    }
    particles_draw(gallery->particles, gallery->figures, &gallery->camera);
}

void page_sheet(Gallery *gallery) {
    Camera *camera = &gallery->camera;
    camera->fov = SHEET_FOV;
    camera->centre =
        (Vec2){CAMERA_REFERENCE_WIDTH / SHEET_FOV / 2, CAMERA_REFERENCE_HEIGHT / SHEET_FOV / 2};
    shape_rect(gallery->canvas, camera->viewport, colour_rgb(0x7FB2DE));
    draw_skins(gallery);
    draw_weapons(gallery);
    draw_stances(gallery);
    draw_items(gallery);
    draw_effects(gallery);
    caption(gallery,
            "Hookline, Ångström, Привет, Γειά, こんにちは, 你好, 안녕, שלום עולם, مرحبا بالعالم",
            (Vec2){400, 610}, 0);
    caption(gallery, "A line too long for its place", (Vec2){900, 610}, 110);
}
