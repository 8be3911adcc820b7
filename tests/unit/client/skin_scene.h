// One tee on a small screen, two pixels to a unit, with the skins of a scratch folder.
#pragma once

#include "client/view/entities/skin_id.h"
#include "client/view/entities/tee_renderer.h"
#include "tests/support/process.h"
#include "tests/unit/client/test_display.h"

typedef struct {
    Display *display;
    EntityArt *art;
} SkinScene;

static const Camera SKIN_CAMERA = {{0, 0, 320, 180}, {0, 0}, 12};

static inline SkinScene skin_scene_open(const char *skins) {
    SkinScene scene = {.display = test_display_open(320, 180)};
    scene.art = entity_art_create(display_canvas(scene.display), scratch_path(skins), &(Error){""});
    require(scene.art != NULL);
    return scene;
}

static inline void skin_scene_close(SkinScene scene) {
    entity_art_destroy(scene.art);
    display_destroy(scene.display);
}

static inline TeeLook look_of(const char *file_name) {
    TeeLook look = {0};
    skin_id_from_file_name(look.skin, file_name);
    return look;
}

static inline TeeAnimator standing_tee(TeeMotion motion) {
    TeeAnimator animator;
    tee_animator_init(&animator, 0);
    motion.grounded = true;
    tee_animator_update(&animator, &motion, 1);
    animator.clock = 1; // between blinks
    return animator;
}

// The second of two frames, since the first requests the pictures.
static inline Image skin_scene_draw(SkinScene scene, TeeLook look, Team team,
                                    const TeeAnimator *animator) {
    const TeeSkin skin = skin_resolve(scene.art, &look, team);
    for (int32_t frame = 0; frame < 2; frame++) {
        display_present(scene.display);
        entity_art_update(scene.art, 2);
        tee_draw_weapon(scene.art, &SKIN_CAMERA, &skin, animator);
        tee_draw(scene.art, &SKIN_CAMERA, &skin, animator);
    }
    return test_display_capture(scene.display);
}

static inline Image skin_scene_draw_still(SkinScene scene, TeeLook look) {
    const TeeAnimator animator = standing_tee((TeeMotion){0});
    return skin_scene_draw(scene, look, TEAM_NONE, &animator);
}

// Releases the image.
static inline int32_t pixels_of(Image image, uint32_t rgb) {
    const int32_t count = count_colour(&image, colour_rgb(rgb));
    image_release(&image);
    return count;
}
