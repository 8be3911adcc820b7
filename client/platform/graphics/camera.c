#include "client/platform/graphics/camera.h"

float camera_window_scaling(const Camera *camera) {
    return fmaxf(camera->viewport.width / CAMERA_REFERENCE_WIDTH,
                 camera->viewport.height / CAMERA_REFERENCE_HEIGHT);
}

float camera_scaling_factor(const Camera *camera) {
    return camera->fov * camera_window_scaling(camera);
}

Vec2 camera_world_to_pixel(const Camera *camera, Vec2 world) {
    return vec2_add_scaled(rect_centre(camera->viewport), vec2_sub(world, camera->centre),
                           camera_scaling_factor(camera));
}

Vec2 camera_pixel_to_world(const Camera *camera, Vec2 pixel) {
    return vec2_add_scaled(camera->centre, vec2_sub(pixel, rect_centre(camera->viewport)),
                           1 / camera_scaling_factor(camera));
}

Vec2 camera_mouse_to_world(const Camera *camera, Vec2 mouse_points, float pixels_per_point) {
    return camera_pixel_to_world(camera, vec2_scale(mouse_points, pixels_per_point));
}

Rect camera_visible_world(const Camera *camera) {
    const Rect viewport = camera->viewport;
    const Vec2 corner = camera_pixel_to_world(camera, (Vec2){viewport.x, viewport.y});
    const float scaling = camera_scaling_factor(camera);
    return (Rect){corner.x, corner.y, viewport.width / scaling, viewport.height / scaling};
}

Transform camera_transform(const Camera *camera, Vec2 world) {
    return transform_at(camera_world_to_pixel(camera, world), camera_scaling_factor(camera));
}
