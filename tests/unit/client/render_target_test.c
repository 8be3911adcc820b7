// Offscreen canvases, and the minimap that is drawn through one.
#include "tests/unit/client/test_display.h"

#include "client/platform/graphics/shapes.h"
#include "client/view/hud/minimap.h"

static const Colour red = {255, 0, 0, 255};
static const Colour blue = {0, 0, 255, 255};

// Blue, with a red left half.
static void paint(RenderTarget *target, Canvas *canvas) {
    require(render_target_begin(target, canvas, 80, 80, blue));
    shape_rect(canvas, (Rect){0, 0, 40, 80}, red);
    render_target_end(canvas);
}

static Image show(const RenderTarget *target, Display *display, float radius) {
    const Rect area = {10, 10, (float)target->width, (float)target->height};
    render_target_draw(target, display_canvas(display), area, radius, COLOUR_WHITE);
    return test_display_capture(display);
}

TEST(an_offscreen_picture_shows_only_where_it_is_drawn_and_within_its_mask) {
    Display *display = test_display_open(100, 100);
    RenderTarget target = {0};
    paint(&target, display_canvas(display));
    assert_int_equal(count_differences(test_display_capture(display), image_create(100, 100)), 0);
    Image circle = show(&target, display, 40);
    assert_within_percent(count_colour(&circle, red), 3.14 * 40 * 40 / 2, 5);
    assert_within_percent(count_colour(&circle, blue), 3.14 * 40 * 40 / 2, 5);
    assert_true(colours_match(*image_at(&circle, 14, 14), colour_rgb(0)));
    image_release(&circle);
    render_target_release(&target, display_canvas(display));
    display_destroy(display);
}

TEST(a_renderer_reset_asks_for_the_picture_again) {
    Display *display = test_display_open(100, 100);
    Canvas *canvas = display_canvas(display);
    RenderTarget target = {0};
    paint(&target, canvas);
    assert_true(render_target_is_valid(&target, canvas, 80, 80));
    assert_false(render_target_is_valid(&target, canvas, 80, 81));
    const Image before = show(&target, display, 8);
    test_display_reset_renderer(display);
    assert_false(render_target_is_valid(&target, canvas, 80, 80));
    paint(&target, canvas);
    assert_int_equal(count_differences(before, show(&target, display, 8)), 0);
    render_target_release(&target, canvas);
    display_destroy(display);
}

TEST(multisampling_falls_back_where_the_driver_has_none) {
    setenv("SDL_VIDEODRIVER", "dummy", 1);
    Error error;
    Display *display = display_create(
        &(DisplayOptions){.title = "test", .width = 64, .height = 64, .multisampling = 4}, &error);
    require(display != NULL);
    assert_int_equal(display_multisampling(display), 0);
    display_destroy(display);
}

static Image plan_of(Minimap *minimap, Display *display, const Map *map, float focus_x) {
    minimap_update(minimap, display_canvas(display), map, (MarkDisplay){0}, (Vec2){160, 80},
                   (Vec2){focus_x, 0});
    return show(&minimap->terrain, display, 0);
}

TEST(only_a_map_too_large_for_the_minimap_scrolls) {
    Display *display = test_display_open(180, 100);
    for (int32_t width = 40; width <= 400; width *= 10) {
        Map *map = map_create("post", width, 20);
        for (int32_t row = 0; row < map->height; row++) {
            map->tiles[row * width + 5] = TILE_SOLID;
        }
        Minimap minimap = {0};
        const Image left = plan_of(&minimap, display, map, 0);
        const Image right = plan_of(&minimap, display, map, (float)(width * TILE_SIZE));
        assert_int_equal(count_differences(left, right) > 0, width == 400);
        minimap_release(&minimap, display_canvas(display));
        map_destroy(map);
    }
    display_destroy(display);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_offscreen_picture_shows_only_where_it_is_drawn_and_within_its_mask),
        cmocka_unit_test(a_renderer_reset_asks_for_the_picture_again),
        cmocka_unit_test(multisampling_falls_back_where_the_driver_has_none),
        cmocka_unit_test(only_a_map_too_large_for_the_minimap_scrolls),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
