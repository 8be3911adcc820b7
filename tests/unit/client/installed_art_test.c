// A classic map, drawn with the images in Debian's teeworlds-data.
#include "client/view/map/map_renderer.h"
#include "shared/base/file.h"
#include "shared/map/map_load.h"
#include "tests/unit/client/test_display.h"

#define DM1 "/usr/share/games/teeworlds/data/maps/dm1.map"

enum { WIDTH = 480, HEIGHT = 270 };

TEST(dm1_is_drawn_with_the_installed_art) {
    Error error;
    Map *map = map_load(DM1, &error);
    require(map != NULL);
    Display *display = test_display_open(WIDTH, HEIGHT);
    MapRenderer *renderer = map_renderer_create(display_canvas(display), map, NULL, &error);
    require(renderer != NULL);
    map_renderer_wait(renderer);
    map_renderer_update(renderer, &(Camera){{0, 0, WIDTH, HEIGHT}, {860, 670}, 1.35F}, 0);
    map_renderer_draw_background(renderer);
    map_renderer_draw_terrain(renderer);
    map_renderer_draw_foreground(renderer);
    Image image = test_display_capture(display);
    assert_int_equal(count_colour(&image, colour_rgb(0)), 0);
    assert_true(count_colour(&image, colour_rgb(0xA16E36)) > WIDTH * HEIGHT / 10);
    image_release(&image);
    map_renderer_destroy(renderer);
    display_destroy(display);
    map_destroy(map);
}

int main(void) {
    if (!file_exists(DM1)) {
        return skip_program("this needs the package teeworlds-data");
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(dm1_is_drawn_with_the_installed_art),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
