// When a player's skin is loaded, and under which names its files are found.
#include "client/platform/graphics/image_source.h"
#include "client/view/entities/tee_renderer.h"
#include "client/view/map/theme.h"
#include "shared/base/clock.h"
#include "shared/base/folder.h"
#include "shared/base/text.h"
#include "tests/support/process.h"
#include "tests/unit/client/alerts.h"
#include "tests/unit/client/test_display.h"

#include <stdio.h>
#include <unistd.h>

#define GREEN colour_rgb(0x00FF00)
#define BLUE colour_rgb(0x0000FF)

typedef struct {
    Display *display;
    EntityArt *entity_art;
} Scene;

static void make_skin(const char *folder, const char *json_file) {
    Error error;
    require(folder_create(scratch_path(folder), &error));
    scratch_file(json_file, "{\"version\": 1}");
}

static void put_png(const char *file, Colour colour) {
    Image image = image_create(256, 256);
    for (int32_t i = 0; i < image.width * image.height; i++) {
        image.pixels[i] = colour;
    }
    Error error;
    require(image_save(&image, scratch_path(file), &error));
    image_release(&image);
}

static Scene scene_open(const char *skins) {
    Scene scene = {.display = test_display_open(100, 100)};
    Error error;
    scene.entity_art =
        entity_art_create(display_canvas(scene.display), scratch_path(skins), &error);
    require(scene.entity_art != NULL);
    return scene;
}

static void scene_close(Scene scene) {
    entity_art_destroy(scene.entity_art);
    display_destroy(scene.display);
}

// The second of two frames: the first requests the images, and the update between starts the loads.
static Image draw(Scene scene, const char *name, float size) {
    TeeLook look = {0};
    text_copy(look.skin, sizeof look.skin, name);
    TeeSkin skin = skin_resolve(scene.entity_art, &look, TEAM_NONE);
    for (SkinPart part = 0; part < PART_COUNT; part++) {
        skin.colours[part] = COLOUR_WHITE;
    }
    for (int32_t frame = 0; frame < 2; frame++) {
        display_present(scene.display);
        entity_art_update(scene.entity_art, 1);
        tee_draw_portrait(scene.entity_art, &skin, FACE_NORMAL, (Vec2){50, 55}, size);
    }
    return test_display_capture(scene.display);
}

static bool shows(Scene scene, const char *name, float size, Colour colour) {
    Image image = draw(scene, name, size);
    const bool found = count_colour(&image, colour) > 500;
    image_release(&image);
    return found;
}

// The colour tells when the file was read.
TEST(an_image_is_loaded_once_drawn_and_kept_at_that_size) {
    make_skin("lazy/mine", "lazy/mine/skin.json");
    put_png("lazy/mine/body.png", BLUE);
    const Scene scene = scene_open("lazy");
    assert_false(shows(scene, "default", 41, BLUE));
    put_png("lazy/mine/body.png", GREEN);
    assert_true(shows(scene, "mine", 30, GREEN));

    put_png("lazy/mine/body.png", BLUE);
    test_display_reset_renderer(scene.display);
    assert_true(shows(scene, "mine", 20, GREEN));
    shows(scene, "mine", 60, BLUE); // the larger raster is made for the next frame
    assert_true(shows(scene, "mine", 60, BLUE));
    scene_close(scene);
}

TEST(no_frame_waits_for_an_image) {
    make_skin("threaded/mine", "threaded/mine/skin.json");
    put_png("threaded/mine/body.png", GREEN);
    const Scene scene = scene_open("threaded");
    entity_art_load_in_background(scene.entity_art);
    const Image standard = draw(scene, "default", 41);
    assert_int_equal(count_differences(standard, draw(scene, "mine", 41)), 0);
    const Seconds deadline = clock_now() + 60;
    while (!shows(scene, "mine", 41, GREEN)) {
        require(clock_now() < deadline);
    }
    scene_close(scene);
}

TEST(a_truncated_image_raises_one_alert_and_falls_back_to_the_default) {
    make_skin("torn/mine", "torn/mine/skin.json");
    put_png("torn/mine/body.png", GREEN);
    require(truncate(scratch_path("torn/mine/body.png"), 60) == 0);
    const Scene scene = scene_open("torn");
    for (int32_t frame = 0; frame < 2; frame++) {
        const Image standard = draw(scene, "default", 41);
        assert_int_equal(count_differences(standard, draw(scene, "mine", 41)), 0);
    }
    assert_int_equal(take_alerts("body.png: a damaged PNG picture"), 1);
    scene_close(scene);
}

TEST(letter_case_makes_no_difference_to_a_skin) {
    make_skin("case/Mine", "case/Mine/Skin.JSON");
    put_png("case/Mine/body.PNG", GREEN);
    scratch_file("case/Mine/Walk.ANI", "{\"version\": 1, \"duration\": 0}");
    make_skin("case/vector", "case/vector/skin.json");
    scratch_file("case/vector/BODY.SVG", "<svg width=\"80\" height=\"80\"><rect width=\"80\" "
                                         "height=\"80\" fill=\"#0000ff\"/></svg>");
    const Scene scene = scene_open("case");
    assert_int_equal(take_alerts("Walk.ANI: \"duration\""), 1);
    assert_true(shows(scene, "mine", 41, GREEN));
    assert_true(shows(scene, "vector", 41, BLUE));
    scene_close(scene);
}

TEST(letter_case_makes_no_difference_to_a_theme) {
    Error error;
    Theme *theme = theme_load("CANYON", &error);
    assert_non_null(theme);
    theme_destroy(theme);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_image_is_loaded_once_drawn_and_kept_at_that_size),
        cmocka_unit_test(no_frame_waits_for_an_image),
        cmocka_unit_test(a_truncated_image_raises_one_alert_and_falls_back_to_the_default),
        cmocka_unit_test(letter_case_makes_no_difference_to_a_skin),
        cmocka_unit_test(letter_case_makes_no_difference_to_a_theme),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
