// The HUD's layout, in windows of every shape.
#include "client/ui/ui_painter.h"
#include "client/view/hud/hud_layout.h"
#include "shared/base/hash.h"
#include "tests/support/check.h"

static bool overlap(Rect a, Rect b) {
    return fminf(rect_right(a), rect_right(b)) > fmaxf(a.x, b.x) &&
           fminf(rect_bottom(a), rect_bottom(b)) > fmaxf(a.y, b.y);
}

static void check_layout(Rect area, bool with_overlay, bool race) {
    const Prefs prefs = prefs_default();
    const HudLayout layout =
        with_overlay ? hud_layout_with_overlay(area) : hud_layout_make(area, &prefs, race);
    for (HudItem item = 0; item < HUD_ITEM_COUNT; item++) {
        const Rect place = layout.places[item];
        const bool absent =
            race ? item == HUD_HEALTH || item == HUD_KILL_FEED || item == HUD_CARRIED_FLAG
                 : item == HUD_SPLITS || item == HUD_ABILITIES || item == HUD_PRACTICE;
        assert_true(with_overlay || item == HUD_OVERLAY || absent ||
                    (place.width > 0 && place.height > 0));
        assert_between(place.x, 0, area.width - place.width);
        assert_between(place.y, 0, area.height - place.height);
        for (HudItem other = 0; other < item; other++) {
            assert_false(overlap(place, layout.places[other]));
        }
    }
}

static void check_split_bar(Rect window, const Prefs *prefs) {
    static const HudItem ITEMS[] = {HUD_NEWS, HUD_SCORE, HUD_KILL_FEED};
    const HudLayout layout = hud_layout_split_bar(window, prefs);
    Rect last = layout.score_caption;
    for (int32_t i = 0; i < COUNT_OF(ITEMS); i++) {
        const Rect place = layout.places[ITEMS[i]];
        assert_true(!rect_is_empty(place) && rect_lies_within(place, layout.split_bar));
        assert_true(place.x >= rect_right(last) - 0.01F);
        last = place;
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
    const Prefs prefs = prefs_default();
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
            check_split_bar(painter.area, &prefs);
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

TEST(items_of_any_size_stay_in_the_window_wherever_they_are_moved) {
    static const Rect AREAS[] = {{0, 0, 800, 480}, {0, 0, 800, 900}, {0, 0, 2560, 480}};
    for (int32_t i = 0; i < 4 * COUNT_OF(AREAS); i++) {
        const Rect area = AREAS[i / 4];
        Prefs prefs = prefs_default();
        for (int32_t size = LEAST_HUD_SIZE; size <= MOST_HUD_SIZE; size += 10) {
            for (HudItem item = 0; item < HUD_OVERLAY; item++) {
                hud_item_resize(&prefs, item, size);
                if (i % 4 >= 2) {
                    hud_item_move(&prefs, item, area,
                                  (Vec2){item % 2 == 0 ? 0 : area.width, area.height});
                }
            }
            const HudLayout layout = hud_layout_make(area, &prefs, i % 2 == 1);
            for (HudItem item = 0; item < HUD_OVERLAY; item++) {
                assert_true(rect_lies_within(layout.places[item], rect_grow(area, 0.01F)));
            }
        }
    }
}

TEST(an_item_keeps_its_corner_when_resized_and_its_share_of_the_view_when_moved) {
    const Rect area = {0, 0, 1280, 720};
    Prefs prefs = prefs_default();
    const Rect usual = hud_layout_make(area, &prefs, false).places[HUD_MINIMAP];
    hud_item_resize(&prefs, HUD_MINIMAP, 50);
    const Rect small = hud_layout_make(area, &prefs, false).places[HUD_MINIMAP];
    assert_near(small.width, usual.width / 2, 0.01F);
    assert_near(rect_right(small), rect_right(usual), 2);
    assert_near(rect_bottom(small), rect_bottom(usual), 2);
    hud_item_move(&prefs, HUD_HEALTH, area, (Vec2){960, 360});
    assert_near(
        rect_centre(hud_layout_make((Rect){0, 0, 2000, 500}, &prefs, false).places[HUD_HEALTH]).x,
        1500, 0.01);
}

TEST(items_that_are_only_resized_never_overlap) {
    Random random = {.seed = 1};
    for (int32_t trial = 0; trial < 2000; trial++) {
        const Rect area = {0, 0, (float)random_int(&random, UI_LEAST_WIDTH, 2000),
                           (float)random_int(&random, UI_LEAST_HEIGHT, 1000)};
        Prefs prefs = prefs_default();
        prefs.network_overlay = true;
        for (int32_t i = 0; i <= trial % 20; i++) {
            const HudItem item = (HudItem)random_int(&random, 0, HUD_OVERLAY - 1);
            hud_item_resize(&prefs, item, random_int(&random, LEAST_HUD_SIZE, MOST_HUD_SIZE));
        }
        const HudLayout layout = hud_layout_make(area, &prefs, trial % 3 == 0);
        for (HudItem item = 0; item < HUD_OVERLAY; item++) {
            assert_true(rect_lies_within(layout.places[item], rect_grow(area, 0.01F)));
            for (HudItem other = 0; other < item; other++) {
                assert_false(overlap(layout.places[item], layout.places[other]));
            }
        }
    }
}

TEST(any_one_item_has_room_to_grow_in_a_usual_window) {
    for (HudItem item = 0; item < HUD_OVERLAY; item++) {
        Prefs prefs = prefs_default();
        prefs.network_overlay = true;
        hud_item_resize(&prefs, item, 130);
        const HudLayout layout =
            hud_layout_make((Rect){0, 0, 1280, 720}, &prefs, item >= HUD_SPLITS);
        assert_near(hud_layout_scale(&layout, item), 1.3, 0.001);
    }
}

TEST(the_split_bar_follows_the_players_sizes_positions_and_hiding) {
    const Rect window = {0, 0, UI_LEAST_WIDTH, UI_LEAST_HEIGHT};
    Prefs prefs = prefs_default();
    const float usual = hud_layout_split_bar(window, &prefs).split_bar.height;
    hud_item_resize(&prefs, HUD_SCORE, MOST_HUD_SIZE);
    check_split_bar(window, &prefs);
    assert_near(hud_layout_split_bar(window, &prefs).split_bar.height, 2 * usual, 0.01F);

    hud_item_move(&prefs, HUD_SCORE, window, (Vec2){400, 240});
    hud_item_show(&prefs, HUD_KILL_FEED, false);
    hud_item_show(&prefs, HUD_NEWS, false);
    const HudLayout layout = hud_layout_split_bar(window, &prefs);
    assert_near(layout.split_bar.height, 0, 0);
    assert_near(rect_centre(layout.places[HUD_SCORE]).y, 240, 0.01);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(items_stay_in_the_window_and_off_each_other),
        cmocka_unit_test(a_painter_draws_within_its_own_viewport),
        cmocka_unit_test(items_of_any_size_stay_in_the_window_wherever_they_are_moved),
        cmocka_unit_test(
            an_item_keeps_its_corner_when_resized_and_its_share_of_the_view_when_moved),
        cmocka_unit_test(items_that_are_only_resized_never_overlap),
        cmocka_unit_test(any_one_item_has_room_to_grow_in_a_usual_window),
        cmocka_unit_test(the_split_bar_follows_the_players_sizes_positions_and_hiding),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
