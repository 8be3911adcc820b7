// The HUD's layout, in windows of every shape.
#include "support/check.h"
#include "view/hud/layout.h"
#include "view/hud/pen.h"

static bool overlap(Rect a, Rect b) {
    return fminf(rect_right(a), rect_right(b)) > fmaxf(a.x, b.x) &&
           fminf(rect_bottom(a), rect_bottom(b)) > fmaxf(a.y, b.y);
}

static void check_layout(Rect area, bool with_sheet, bool race) {
    const Layout layout =
        with_sheet ? layout_with_sheet(area) : layout_for(area, &(HudPlaces){0}, race);
    for (HudSpot spot = 0; spot < SPOT_COUNT; spot++) {
        const Rect place = layout.places[spot];
        const bool absent = race ? spot == SPOT_VITALS || spot == SPOT_KILLS : spot == SPOT_SPLITS;
        assert_true(with_sheet || spot == SPOT_SHEET || absent ||
                    (place.width > 0 && place.height > 0));
        assert_between(place.x, 0, area.width - place.width);
        assert_between(place.y, 0, area.height - place.height);
        for (HudSpot other = 0; other < spot; other++) {
            assert_false(overlap(place, layout.places[other]));
        }
    }
}

TEST(items_stay_in_the_window_and_off_each_other) {
    for (int32_t width = 320; width <= 3840; width += 80) {
        for (int32_t height = 180; height <= 2160; height += 60) {
            const Pen pen = pen_for(NULL, (Rect){0, 0, (float)width, (float)height},
                                    height % 120 == 0 ? 100 : 150);
            check_layout(pen.area, false, false);
            check_layout(pen.area, false, true);
            check_layout(pen.area, true, false);
        }
    }
}

TEST(a_pen_draws_within_its_own_viewport) {
    const Pen pen = pen_for(NULL, (Rect){1920, 1080, 1920, 1080}, 100);
    const Rect pixels = pen_to_pixels(&pen, pen.area);
    assert_near(pixels.x, 1920, 0.01);
    assert_near(rect_bottom(pixels), 2160, 0.01);
    assert_near(pen_from_pixel(&pen, rect_centre(pixels)).x, 640, 0.01);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(items_stay_in_the_window_and_off_each_other),
        cmocka_unit_test(a_pen_draws_within_its_own_viewport),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
