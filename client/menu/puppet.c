#include "menu/puppet.h"

static const Seconds LONGEST_STEP = 0.1;

void puppet_move(Puppet *puppet, const TeeMotion *motion, uint32_t seed, Seconds now) {
    if (puppet->moved_at == 0) {
        tee_animator_init(&puppet->animator, seed);
    }
    tee_animator_update(&puppet->animator, motion,
                        (float)fmin(now - puppet->moved_at, LONGEST_STEP));
    puppet->moved_at = now;
}

void puppet_draw(const Puppet *puppet, Figures *figures, const Camera *camera,
                 const TeeSkin *skin) {
    tee_draw_weapon(figures, camera, skin, &puppet->animator);
    tee_draw(figures, camera, skin, &puppet->animator);
}

Camera puppet_camera(Rect viewport, Vec2 origin, float scale) {
    Camera camera = {.viewport = viewport,
                     .centre = vec2_scale(vec2_sub(rect_centre(viewport), origin), 1 / scale)};
    camera.fov = scale / camera_window_scaling(&camera);
    return camera;
}
