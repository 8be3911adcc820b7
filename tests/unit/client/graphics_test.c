#include "tests/unit/client/test_display.h"

#include "client/platform/graphics/font.h"
#include "client/platform/graphics/grapheme.h"
#include "client/platform/graphics/image_source.h"
#include "client/platform/graphics/shapes.h"
#include "client/platform/graphics/sprites.h"
#include "tests/support/process.h"

#include <stdio.h>
#include <unistd.h>

static const TextStyle plain = {.size = 20, .colour = {255, 255, 255, 255}};

static Font *open_font(Display *display) {
    Error error;
    Font *font = font_create(display_canvas(display), &error);
    require(font != NULL);
    return font;
}

TEST(clips_nest_and_an_empty_one_hides_everything) {
    Display *display = test_display_open(100, 100);
    Canvas *canvas = display_canvas(display);
    canvas_push_clip(canvas, (Rect){10, 10, 40, 40});
    canvas_push_clip(canvas, (Rect){60, 60, 10, 10});
    shape_rect(canvas, display_area(display), COLOUR_WHITE);
    canvas_pop_clip(canvas);
    canvas_push_clip(canvas, (Rect){30, 40, 70, 60});
    shape_rect(canvas, display_area(display), COLOUR_WHITE);
    canvas_pop_clip(canvas);
    canvas_pop_clip(canvas);
    Image image = test_display_capture(display);
    assert_int_equal(count_colour(&image, COLOUR_WHITE), 20 * 10);
    image_release(&image);
    display_destroy(display);
}

TEST(round_shapes_cover_their_area) {
    Display *display = test_display_open(400, 200);
    shape_circle(display_canvas(display), (Vec2){100, 100}, 80, COLOUR_WHITE);
    shape_arc(display_canvas(display), (Vec2){300, 100}, 60, 40, 0, HALF_TURN,
              colour_rgb(0xFF0000));
    Image image = test_display_capture(display);
    assert_within_percent(count_colour(&image, COLOUR_WHITE), 3.1416 * 80 * 80, 4);
    assert_within_percent(count_colour(&image, colour_rgb(0xFF0000)), 3.1416 * 60 * 40, 6);
    image_release(&image);
    display_destroy(display);
}

TEST(a_screenshot_reads_back_as_drawn) {
    Display *display = test_display_open(64, 48);
    shape_rect(display_canvas(display), (Rect){8, 8, 16, 4}, colour_rgb(0x2080F0));
    char path[] = "/tmp/hookline-screenshot-XXXXXX";
    close(mkstemp(path));
    Error error;
    ImageSource source;
    require(display_screenshot(display, path, &error));
    require(image_source_load(&source, path, (Vec2){0}, &error));
    assert_int_equal(source.bitmap.width, 64);
    assert_int_equal(count_colour(&source.bitmap, colour_rgb(0x2080F0)), 16 * 4);
    image_source_release(&source);
    remove(path);

    assert_false(display_screenshot(display, "/no/such/folder/shot.png", &error));
    assert_contains(error.text, "/no/such/folder/shot.png");
    display_destroy(display);
}

TEST(invisible_pixels_leave_no_dark_fringe) {
    Image image = image_create(4, 4);
    *image_at(&image, 1, 1) = COLOUR_WHITE;
    Image smaller = image_resize(&image, 2, 2);
    assert_true(colours_match(*image_at(&smaller, 0, 0), COLOUR_WHITE));
    image_bleed(&image);
    assert_true(colours_match(*image_at(&image, 2, 2), COLOUR_WHITE));
    assert_int_equal(image_at(&image, 2, 2)->alpha, 0);
    image_release(&smaller);
    image_release(&image);
}

TEST(an_svg_has_its_own_size_however_that_is_written) {
    static const char *const FILES[] = {
        "<svg stroke-width=\"3\" width=\"96\" height=\"20\"></svg>",
        "<svg width=\"1in\" height=\"20\"></svg>",
        "<svg viewBox=\"0 0 96 20\"><rect width=\"5\" height=\"5\"/></svg>"};
    for (int32_t i = 0; i < COUNT_OF(FILES); i++) {
        ImageSource source;
        Error error;
        require(image_source_load(&source, scratch_file("size.svg", FILES[i]), (Vec2){0}, &error));
        assert_near(source.size.x, 96, 0);
        assert_near(source.size.y, 20, 0);
        image_source_release(&source);
    }
}

TEST(sprites_updated_gradually_all_show_in_the_first_frame) {
    enum { COUNT = 20 };
    Display *display = test_display_open(10 * COUNT, 10);
    Sprites *sprites = sprites_create(display_canvas(display));
    const char *path = scratch_file("square.svg", "<svg width=\"4\" height=\"4\"><rect width=\"4\" "
                                                  "height=\"4\" fill=\"#ffffff\"/></svg>");
    Sprite squares[COUNT];
    for (int32_t i = 0; i < COUNT; i++) {
        Error error;
        squares[i] = sprites_add(sprites, path, (Vec2){0}, 0, &error);
    }
    sprites_update_gradually(sprites, 1);
    for (int32_t i = 0; i < COUNT; i++) {
        sprite_draw(sprites, squares[i], transform_at((Vec2){(float)(10 * i + 5), 5}, 1),
                    COLOUR_WHITE);
    }
    Image image = test_display_capture(display);
    assert_int_equal(count_colour(&image, COLOUR_WHITE), COUNT * 4 * 4);
    image_release(&image);
    sprites_destroy(sprites);
    display_destroy(display);
}

TEST(long_text_is_cut_to_its_width) {
    Display *display = test_display_open(64, 64);
    Font *font = open_font(display);
    TextStyle narrow = plain;
    narrow.max_width = 100;
    assert_between(font_measure(font, "A name far too long for its column", narrow), 75, 100);
    assert_near(font_measure(font, "Short", narrow), (double)font_measure(font, "Short", plain), 0);
    assert_near(font_measure(font, "", narrow), 0, 0);
    assert_int_equal(font_fit(font, "жжжж", plain, font_measure(font, "жж", plain) + 1), 4);
    font_destroy(font);
    display_destroy(display);
}

static Image write_line(Display *display, Font *font, float x, Align align) {
    TextStyle style = plain;
    style.align = align;
    font_update(font);
    font_draw(font, "Hook Привет \xFF", (Vec2){x, 20}, style);
    return test_display_capture(display);
}

TEST(alignment_moves_text_by_its_width) {
    Display *display = test_display_open(300, 40);
    Font *font = open_font(display);
    const float width = font_measure(font, "Hook Привет \xFF", plain);
    Image left = write_line(display, font, 10, ALIGN_LEFT);
    assert_between(count_colour(&left, COLOUR_WHITE), 50, 2000);
    assert_int_equal(count_differences(left, write_line(display, font, 10 + width, ALIGN_RIGHT)),
                     0);
    font_destroy(font);
    display_destroy(display);
}

TEST(text_survives_a_full_cache_and_a_renderer_reset) {
    Display *display = test_display_open(300, 40);
    Font *font = open_font(display);
    const Image before = write_line(display, font, 10, ALIGN_LEFT);
    for (int32_t size = 4; size < 70; size++) {
        font_measure(font, "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789.,:;!?",
                     (TextStyle){.size = (float)size});
    }
    test_display_reset_renderer(display);
    assert_int_equal(count_differences(before, write_line(display, font, 10, ALIGN_LEFT)), 0);
    font_destroy(font);
    display_destroy(display);
}

TEST(accents_and_right_to_left_phrases_stay_together) {
    const char *text = "e\xCC\x81שלום עולם !";
    const char *const expected[] = {"e\xCC\x81", "שלום עולם", " ", "!"};
    Grapheme grapheme;
    for (int32_t i = 0; i < COUNT_OF(expected); i++) {
        require(grapheme_next(&text, &grapheme));
        assert_string_equal(grapheme.text, expected[i]);
        assert_int_equal(grapheme.right_to_left, i == 1);
    }
    assert_false(grapheme_next(&text, &grapheme));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(clips_nest_and_an_empty_one_hides_everything),
        cmocka_unit_test(round_shapes_cover_their_area),
        cmocka_unit_test(a_screenshot_reads_back_as_drawn),
        cmocka_unit_test(invisible_pixels_leave_no_dark_fringe),
        cmocka_unit_test(an_svg_has_its_own_size_however_that_is_written),
        cmocka_unit_test(sprites_updated_gradually_all_show_in_the_first_frame),
        cmocka_unit_test(long_text_is_cut_to_its_width),
        cmocka_unit_test(alignment_moves_text_by_its_width),
        cmocka_unit_test(text_survives_a_full_cache_and_a_renderer_reset),
        cmocka_unit_test(accents_and_right_to_left_phrases_stay_together),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
