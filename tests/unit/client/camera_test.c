#include "client/platform/graphics/camera.h"
#include "tests/support/check.h"

#define FOV 1.35F

typedef struct {
    float width, height; // in window points
    float pixels_per_point;
    double scaling_factor;
    double seen_width, seen_height; // in world units
} Window;

static const Window windows[] = {
    {1920, 1080, 1, 1.35, 1422.22, 800}, {2000, 1080, 1, 1.40625, 1422.22, 768},
    {1280, 1024, 1, 1.28, 1000, 800},    {3440, 1440, 1, 2.41875, 1422.22, 595.35},
    {1080, 1920, 1, 2.4, 450, 800},      {1280, 720, 2, 1.8, 1422.22, 800},
};

static Camera camera_in(const Window *window) {
    const float ratio = window->pixels_per_point;
    return (Camera){{0, 0, window->width * ratio, window->height * ratio}, {5000, 3000}, FOV};
}

TEST(scaling_factor_is_fov_times_the_larger_window_ratio) {
    for (int32_t i = 0; i < COUNT_OF(windows); i++) {
        const Camera camera = camera_in(&windows[i]);
        assert_near(camera_scaling_factor(&camera), windows[i].scaling_factor, 1e-5);
        assert_near(camera_window_scaling(&camera), windows[i].scaling_factor / 1.35, 1e-5);
    }
}

TEST(mouse_in_the_middle_and_the_corners_finds_its_world_position) {
    for (int32_t i = 0; i < COUNT_OF(windows); i++) {
        const Window *window = &windows[i];
        const Camera camera = camera_in(window);
        for (int32_t side = -1; side <= 1; side++) {
            const float t = (float)(side + 1) / 2;
            const Vec2 mouse = {window->width * t, window->height * t};
            const Vec2 world = camera_mouse_to_world(&camera, mouse, window->pixels_per_point);
            assert_near(world.x, 5000 + side * window->seen_width / 2, 0.02);
            assert_near(world.y, 3000 + side * window->seen_height / 2, 0.02);
        }
    }
}

TEST(no_window_shape_sees_more_than_the_reference) {
    for (int32_t width = 200; width < 6000; width += 317) {
        for (int32_t height = 200; height < 4000; height += 211) {
            const Camera camera = camera_in(
                &(Window){.width = (float)width, .height = (float)height, .pixels_per_point = 1});
            const Rect seen = camera_visible_world(&camera);
            assert_between(seen.width, 0, 1422.23);
            assert_between(seen.height, 0, 800.01);
        }
    }
}

TEST(a_smaller_fov_sees_more) {
    Camera camera = camera_in(&windows[0]);
    camera.fov = FOV / 2;
    assert_near(camera_visible_world(&camera).height, 1600, 0.01);
}

TEST(a_split_screen_viewport_has_its_own_centre_and_scale) {
    const Camera right_half = {{960, 0, 960, 1080}, {100, 200}, FOV};
    const Vec2 pixel = camera_world_to_pixel(&right_half, (Vec2){110, 180});
    assert_near(pixel.x, 1440 + 13.5, 0.001);
    assert_near(pixel.y, 540 - 27, 0.001);
    const Vec2 world = camera_pixel_to_world(&right_half, pixel);
    assert_near(world.x, 110, 0.001);
    assert_near(world.y, 180, 0.001);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(scaling_factor_is_fov_times_the_larger_window_ratio),
        cmocka_unit_test(mouse_in_the_middle_and_the_corners_finds_its_world_position),
        cmocka_unit_test(no_window_shape_sees_more_than_the_reference),
        cmocka_unit_test(a_smaller_fov_sees_more),
        cmocka_unit_test(a_split_screen_viewport_has_its_own_centre_and_scale),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
