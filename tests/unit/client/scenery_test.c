#include "screen.h"

#include "map/load.h"
#include "scenery/chunks.h"
#include "scenery/scenery.h"

typedef struct {
    Display *display;
    Map *map;
    Scenery *scenery;
} Set;

static Map *load_quarry(void) {
    Error error;
    Map *map = map_load("quarry", &error);
    require(map != NULL);
    return map;
}

static Theme *load_theme(const char *name) {
    Error error;
    Theme *theme = theme_load(name, &error);
    if (theme == NULL) {
        fail_msg("%s", error.text);
    }
    return theme;
}

static Set set_up(Map *map, const char *theme) {
    Set set = {screen_open(640, 360), map, NULL};
    Error error;
    set.scenery = scenery_create(display_canvas(set.display), map, theme, &error);
    require(set.scenery != NULL);
    return set;
}

static void tear_down(Set *set) {
    scenery_destroy(set->scenery);
    display_destroy(set->display);
    map_destroy(set->map);
}

static Image render(Set *set, Camera camera) {
    scenery_prepare(set->scenery, &camera, 0);
    scenery_draw_background(set->scenery);
    scenery_draw_terrain(set->scenery);
    return screen_take(set->display);
}

static Camera looking_at(float x, float y, float fov) {
    return (Camera){{0, 0, 640, 360}, {x, y}, fov};
}

static void check_no_holes(Set *set, Camera camera) {
    Image image = render(set, camera);
    const int32_t outside =
        image.width * image.height - (int32_t)(camera.viewport.width * camera.viewport.height);
    assert_int_equal(count_colour(&image, colour_rgb(0)), outside);
    image_release(&image);
}

static void check_theme(const char *name, void *count) {
    theme_destroy(load_theme(name));
    Set set = set_up(load_quarry(), name);
    for (int32_t i = 0; i < 12; i++) {
        check_no_holes(&set, looking_at(233.3F * (float)i - 200, 151.7F * (float)i - 100,
                                        1.35F - 0.04F * (float)i));
    }
    tear_down(&set);
    ++*(int32_t *)count;
}

TEST(every_theme_fills_the_view_while_moving_and_zooming) {
    char themes[PATH_SIZE];
    path_of_shipped(themes, "assets/themes");
    int32_t count = 0;
    folder_visit(themes, check_theme, &count);
    assert_between(count, 3, 100);
}

TEST(a_viewport_is_filled_and_nothing_beyond_it) {
    Set set = set_up(load_quarry(), NULL);
    check_no_holes(&set, (Camera){{321, 7, 301, 333}, {900, 700}, 1.35F});
    tear_down(&set);
}

TEST(chunks_on_screen_match_one_painting_without_seams) {
    Set set = set_up(load_quarry(), NULL);
    Theme *theme = load_theme(SCENERY_DEFAULT_THEME);
    Painter painter;
    painter_init(&painter, set.map, theme, 0.5F);
    Image whole = painter_paint(&painter, (PixelRect){400 - 320, 500 - 180, 640, 360});
    Image screen = render(&set, looking_at(800, 1000, 1.5F));
    int32_t opaque = 0;
    for (int32_t i = 0; i < whole.width * whole.height; i++) {
        if (whole.pixels[i].alpha == 255) {
            opaque++;
            assert_true(colours_match(whole.pixels[i], screen.pixels[i]));
        }
    }
    assert_between(opaque, 50000, 200000);
    image_release(&screen);
    image_release(&whole);
    painter_release(&painter);
    theme_destroy(theme);
    tear_down(&set);
}

TEST(terrain_is_sharp_again_once_the_fov_settles) {
    Set set = set_up(load_quarry(), NULL);
    const Camera wider = looking_at(800, 1000, 1.2F);
    check_no_holes(&set, looking_at(800, 1000, 1.35F));
    for (int32_t frame = 0; frame < 40; frame++) {
        scenery_prepare(set.scenery, &wider, 0);
    }
    const Image settled = render(&set, wider);
    screen_reset_renderer(set.display);
    assert_int_equal(count_differences(settled, render(&set, wider)), 0);
    tear_down(&set);
}

TEST(an_unknown_theme_or_a_path_gives_the_default) {
    const char *const names[] = {"no-such-theme", "../themes/tundra"};
    for (int32_t i = 0; i < COUNT_OF(names); i++) {
        Set unknown = set_up(load_quarry(), names[i]);
        const Image image = render(&unknown, looking_at(800, 600, 1.35F));
        tear_down(&unknown);
        Set standard = set_up(load_quarry(), NULL);
        assert_int_equal(count_differences(image, render(&standard, looking_at(800, 600, 1.35F))),
                         0);
        tear_down(&standard);
    }
}

TEST(the_grids_opacity_is_the_scaling_factor_times_its_base) {
    Set set = set_up(load_quarry(), NULL);
    const Camera camera = looking_at(0, 0, 3); // one pixel to a unit
    scenery_prepare(set.scenery, &camera, 0);
    scenery_draw_grid(set.scenery, 0.4F);
    Image image = screen_take(set.display);
    assert_near(image_at(&image, 320 + 64, 190)->red, 0.4 * 255, 2);
    assert_int_equal(image_at(&image, 320 + 65, 190)->red, 0);
    image_release(&image);
    tear_down(&set);
}

TEST(crossing_the_largest_map_keeps_a_bounded_number_of_chunks) {
    Display *display = screen_open(64, 64);
    Map *map = map_create("vast", MAP_MAX_SIDE, MAP_MAX_SIDE);
    Theme *theme = load_theme(SCENERY_DEFAULT_THEME);
    ChunkSet chunks = {0};
    painter_init(&chunks.painter, map, theme, 1);
    for (int32_t step = 0; step < MAP_MAX_SIDE * TILE_SIZE / CHUNK_SIDE; step += 8) {
        assert_true(chunks_paint(&chunks, display_canvas(display), (PixelRect){step, step, 4, 3},
                                 12, (uint64_t)step));
    }
    assert_between(chunks.chunks.count, 12, 400);
    chunks_release(&chunks, display_canvas(display));
    theme_destroy(theme);
    map_destroy(map);
    display_destroy(display);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_theme_fills_the_view_while_moving_and_zooming),
        cmocka_unit_test(a_viewport_is_filled_and_nothing_beyond_it),
        cmocka_unit_test(chunks_on_screen_match_one_painting_without_seams),
        cmocka_unit_test(terrain_is_sharp_again_once_the_fov_settles),
        cmocka_unit_test(an_unknown_theme_or_a_path_gives_the_default),
        cmocka_unit_test(the_grids_opacity_is_the_scaling_factor_times_its_base),
        cmocka_unit_test(crossing_the_largest_map_keeps_a_bounded_number_of_chunks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
