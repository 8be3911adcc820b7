#include "client/screens/preview_tee.h"

static const Seconds LONGEST_STEP = 0.1;

void preview_tee_move(PreviewTee *preview, const TeeMotion *motion, uint32_t seed, Seconds now) {
    if (preview->moved_at == 0) {
        tee_animator_init(&preview->animator, seed);
    }
    tee_animator_update(&preview->animator, motion,
                        (float)fmin(now - preview->moved_at, LONGEST_STEP));
    preview->moved_at = now;
}

void preview_tee_draw(const PreviewTee *preview, EntityArt *entity_art, const Camera *camera,
                      const TeeSkin *skin) {
    tee_draw_weapon(entity_art, camera, skin, &preview->animator);
    tee_draw(entity_art, camera, skin, &preview->animator);
}

Camera preview_tee_camera(Rect viewport, Vec2 origin, float scale) {
    Camera camera = {.viewport = viewport,
                     .centre = vec2_scale(vec2_sub(rect_centre(viewport), origin), 1 / scale)};
    camera.fov = scale / camera_window_scaling(&camera);
    return camera;
}
