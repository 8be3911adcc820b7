// The HUD's layout, in windows of every shape.
#include "client/ui/ui_painter.h"
#include "client/view/hud/hud_layout.h"
#include "tests/support/check.h"

static bool overlap(Rect a, Rect b) {
    return fminf(rect_right(a), rect_right(b)) > fmaxf(a.x, b.x) &&
           fminf(rect_bottom(a), rect_bottom(b)) > fmaxf(a.y, b.y);
}

static void check_layout(Rect area, bool with_overlay, bool race) {
    const Prefs prefs = prefs_default();
    const HudLayout layout = with_overlay ? hud_layout_with_overlay(area)
                                          : hud_layout_make(area, &prefs, race);
    for (HudItem item = 0; item < HUD_ITEM_COUNT; item++) {
        const Rect place = layout.places[item];
        const bool absent = race ? item == HUD_HEALTH || item == HUD_KILL_FEED
                                 : item == HUD_SPLITS || item == HUD_ABILITIES;
        assert_true(with_overlay || item == HUD_OVERLAY || absent ||
                    (place.width > 0 && place.height > 0));
        assert_between(place.x, 0, area.width - place.width);
        assert_between(place.y, 0, area.height - place.height);
        for (HudItem other = 0; other < item; other++) {
            assert_false(overlap(place, layout.places[other]));
        }
    }
}

static void check_lobby(Rect area, bool race) {
    const Prefs prefs = prefs_default();
    HudLayout layout = hud_layout_make(area, &prefs, race);
    hud_layout_add_lobby(&layout, area);
    assert_false(overlap(layout.lobby, layout.lobby_prompt));
    for (HudItem item = 0; item < HUD_ITEM_COUNT; item++) {
        assert_false(overlap(layout.lobby, layout.places[item]));
    }
}

TEST(items_stay_in_the_window_and_off_each_other) {
    for (int32_t width = 320; width <= 3840; width += 80) {
        for (int32_t height = 180; height <= 2160; height += 60) {
            const UiPainter painter =
                painter_make(NULL, NULL, (Rect){0, 0, (float)width, (float)height},
                             height % 120 == 0 ? 100 : 150);
            check_layout(painter.area, false, false);
            check_layout(painter.area, false, true);
            check_layout(painter.area, true, false);
            check_lobby(painter.area, false);
            check_lobby(painter.area, true);
        }
    }
}

TEST(a_painter_draws_within_its_own_viewport) {
    const UiPainter painter = painter_make(NULL, NULL, (Rect){1920, 1080, 1920, 1080}, 100);
    const Rect pixels = painter_to_pixels(&painter, painter.area);
    assert_near(pixels.x, 1920, 0.01);
    assert_near(rect_bottom(pixels), 2160, 0.01);
    assert_near(painter_from_pixel(&painter, rect_centre(pixels)).x, 640, 0.01);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(items_stay_in_the_window_and_off_each_other),
        cmocka_unit_test(a_painter_draws_within_its_own_viewport),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
