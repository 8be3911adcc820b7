// Large design images, which are decoded on a worker thread.
#include "client/view/map/map_renderer.h"
#include "client/view/map/mipmap.h"
#include "client/view/map/thumbnail.h"
#include "shared/base/clock.h"
#include "tests/unit/client/alerts.h"
#include "tests/unit/client/test_display.h"

enum { WIDTH = 160, HEIGHT = 90, IMAGE_SIDE = 512 };

#define RED colour_rgb(0xFF0000)
#define BLACK colour_rgb(0)

static void add_image_layer(Map *map, DesignImage image) {
    DesignLayer layer = design_layer(LAYER_PICTURE, "image");
    layer.picture = (DesignPicture){map->design.images.count, {100, 100}, true, true};
    Error error;
    require(design_add_image(&map->design, image, &error));
    require(design_add_layer(&map->design, layer, &error));
}

static Map *red_map(int32_t layers) {
    Map *map = map_create("red", 20, 20);
    map->design.uses_theme = false;
    for (int32_t layer = 0; layer < layers; layer++) {
        const Image red = image_create(IMAGE_SIDE, IMAGE_SIDE);
        for (int32_t i = 0; i < IMAGE_SIDE * IMAGE_SIDE; i++) {
            red.pixels[i] = RED;
        }
        const Bytes bytes = {(uint8_t *)red.pixels, sizeof(Colour[IMAGE_SIDE][IMAGE_SIDE])};
        add_image_layer(map, (DesignImage){DESIGN_IMAGE_RGBA, .bytes = bytes, .width = IMAGE_SIDE,
                                           .height = IMAGE_SIDE});
    }
    return map;
}

typedef struct {
    Display *display;
    Map *map;
    MapRenderer *renderer;
} Fixture;

static Fixture set_up(Map *map) {
    Display *display = test_display_open(WIDTH, HEIGHT);
    Error error;
    MapRenderer *renderer = map_renderer_create(display_canvas(display), map, NULL, &error);
    require(renderer != NULL);
    return (Fixture){display, map, renderer};
}

static void tear_down(Fixture fixture) {
    map_renderer_destroy(fixture.renderer);
    map_destroy(fixture.map);
    display_destroy(fixture.display);
}

static int32_t count_in_next_frame(Fixture fixture, Colour colour) {
    map_renderer_update(fixture.renderer, &(Camera){{0, 0, WIDTH, HEIGHT}, {300, 300}, 4}, 0);
    map_renderer_draw_background(fixture.renderer);
    map_renderer_draw_terrain(fixture.renderer);
    Image image = test_display_capture(fixture.display);
    const int32_t count = count_colour(&image, colour);
    image_release(&image);
    return count;
}

TEST(the_images_appear_in_a_later_frame_without_a_wait) {
    const Fixture fixture = set_up(red_map(1));
    const Seconds deadline = clock_now() + 60;
    while (count_in_next_frame(fixture, RED) != WIDTH * HEIGHT) {
        require(clock_now() < deadline);
    }
    tear_down(fixture);
}

TEST(after_a_wait_the_first_frame_has_the_images) {
    const Fixture fixture = set_up(red_map(4));
    map_renderer_wait(fixture.renderer);
    assert_int_equal(count_in_next_frame(fixture, RED), WIDTH * HEIGHT);
    tear_down(fixture);
}

TEST(a_thumbnail_has_the_images) {
    Map *map = red_map(4);
    Image image;
    Error error;
    require(thumbnail_render(map, WIDTH, HEIGHT, &image, &error));
    assert_int_equal(count_colour(&image, RED), WIDTH * HEIGHT);
    image_release(&image);
    map_destroy(map);
}

TEST(halving_an_image_keeps_its_tiles_apart) {
    Image image = image_create(5, 3);
    for (int32_t i = 0; i < image.width * image.height; i++) {
        image.pixels[i] = i % image.width / 2 == 1 ? RED : BLACK;
    }
    Image half = mip_halve_image(&image);
    require(half.width == 3 && half.height == 2);
    assert_true(colours_match(*image_at(&half, 1, 1), RED));
    assert_int_equal(count_colour(&half, BLACK), 4);
    image_release(&half);
    image_release(&image);
}

static Map *map_with_a_missing_image(void) {
    Map *map = red_map(8);
    add_image_layer(map,
                    (DesignImage){DESIGN_IMAGE_DDNET, "no_game_has_this", .width = 1, .height = 1});
    return map;
}

TEST(a_late_failure_keeps_the_other_images_and_raises_one_alert) {
    const Fixture fixture = set_up(map_with_a_missing_image());
    map_renderer_wait(fixture.renderer);
    assert_int_equal(count_in_next_frame(fixture, RED), WIDTH * HEIGHT);
    assert_int_equal(count_in_next_frame(fixture, BLACK), 0);
    assert_int_equal(take_alerts("without 1 of its images, and its walls in a theme"), 1);
    tear_down(fixture);
}

TEST(destroying_the_renderer_while_it_loads_raises_no_alert) {
    tear_down(set_up(map_with_a_missing_image()));
    assert_int_equal(take_alerts(""), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_images_appear_in_a_later_frame_without_a_wait),
        cmocka_unit_test(after_a_wait_the_first_frame_has_the_images),
        cmocka_unit_test(a_thumbnail_has_the_images),
        cmocka_unit_test(halving_an_image_keeps_its_tiles_apart),
        cmocka_unit_test(a_late_failure_keeps_the_other_images_and_raises_one_alert),
        cmocka_unit_test(destroying_the_renderer_while_it_loads_raises_no_alert),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
