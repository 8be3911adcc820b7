// The HUD editor and the other settings of how a match looks, by mouse alone and by pad alone.
#include "client/view/hud/hud_layout.h"
#include "tests/unit/client/menu_fixture.h"

static MenuFixture *open_undrawn(void **state, const char *path) {
    ((MenuFixture *)*state)->skips_drawing = true;
    return menu_fixture_at(state, path);
}

static Rect place_of(const MenuFixture *fixture, HudItem item) {
    return hud_layout_make(fixture->stack.ui.painter.area, &fixture->prefs, false).places[item];
}

static void drag(MenuFixture *fixture, Vec2 from, Vec2 by) {
    send_mouse(fixture, SDL_MOUSEBUTTONDOWN, from);
    send_mouse(fixture, SDL_MOUSEMOTION, vec2_add(from, by));
    send_mouse(fixture, SDL_MOUSEBUTTONUP, vec2_add(from, by));
    send_mouse(fixture, SDL_MOUSEMOTION, (Vec2){0, 0});
}

MENU_TEST(the_mouse_moves_resizes_hides_and_brings_back_an_item) {
    MenuFixture *fixture = open_undrawn(state, "/settings/hud");
    const Prefs *prefs = &fixture->prefs;
    click_control(fixture, "Edit the HUD");
    const Rect usual = place_of(fixture, HUD_SCORE);
    drag(fixture, rect_centre(usual), (Vec2){0, 0});
    assert_null(hud_item_position(prefs, HUD_SCORE));

    drag(fixture, (Vec2){usual.x + 30, usual.y + 30}, (Vec2){-100, 60});
    const Rect moved = place_of(fixture, HUD_SCORE);
    assert_near(moved.x, usual.x - 100, 2);
    assert_near(moved.y, usual.y + 60, 2);
    drag(fixture, (Vec2){rect_right(moved) - 6, rect_bottom(moved) - 6},
         (Vec2){moved.width / 2, moved.height / 2});
    assert_int_equal(hud_item_size(prefs, HUD_SCORE), 150);
    assert_near(place_of(fixture, HUD_SCORE).x, moved.x, 0.01F);

    click_control(fixture, "Hide");
    assert_false(hud_item_is_shown(prefs, HUD_SCORE));
    drag(fixture, rect_centre(place_of(fixture, HUD_MINIMAP)), (Vec2){0, 0});
    click_control(fixture, "Hide");
    assert_false(prefs->minimap);
    drag(fixture, (Vec2){moved.x + 30, moved.y + 4}, (Vec2){0, 0});
    click_control(fixture, "Show");
    assert_true(hud_item_is_shown(prefs, HUD_SCORE));

    click_control(fixture, "Reset all");
    assert_true(prefs->minimap && !prefs->network_overlay);
    assert_int_equal(prefs->hud.count + prefs->hud_sizes.count + prefs->hud_hidden.count, 0);
    click_control(fixture, "Done");
    assert_string_equal(shown_path(fixture), "/settings/hud");
}

MENU_TEST(a_pad_moves_resizes_hides_and_resets_an_item) {
    MenuFixture *fixture = open_undrawn(state, "/settings/hud");
    const Prefs *prefs = &fixture->prefs;
    choose_control(fixture, "Edit the HUD");
    const Rect usual = place_of(fixture, HUD_SCORE);
    press_pad(fixture, ">");
    choose_control(fixture, "Move");
    press_pad(fixture, "ddlb");
    assert_string_equal(shown_path(fixture), "/hud");
    assert_near(place_of(fixture, HUD_SCORE).x, usual.x - 10, 0.01F);
    assert_near(place_of(fixture, HUD_SCORE).y, usual.y + 20, 0.01F);
    focus_control(fixture, "Size");
    press_pad(fixture, "lllllll");
    assert_int_equal(hud_item_size(prefs, HUD_SCORE), LEAST_HUD_SIZE);
    choose_control(fixture, "Hide");
    press_pad(fixture, ">a");
    assert_false(hud_item_is_shown(prefs, HUD_SCORE) || hud_item_is_shown(prefs, HUD_KILL_FEED));

    focus_control(fixture, "Item");
    press_pad(fixture, "l");
    choose_control(fixture, "Reset");
    assert_true(hud_item_is_shown(prefs, HUD_SCORE) && !hud_item_is_shown(prefs, HUD_KILL_FEED));
    assert_int_equal(prefs->hud.count + prefs->hud_sizes.count, 0);

    // A race has no kill feed, so the next item is chosen.
    press_pad(fixture, ">");
    choose_control(fixture, "Items of");
    choose_control(fixture, "Hide");
    assert_false(hud_item_is_shown(prefs, HUD_STATUS));
}

MENU_TEST(a_pad_sets_the_crosshair_the_team_colours_and_the_sensitivity) {
    MenuFixture *fixture = open_undrawn(state, "/settings/hud");
    focus_control(fixture, "Size");
    press_pad(fixture, "rrdra");
    assert_int_equal(fixture->prefs.crosshair.size, 110);
    assert_int_equal(fixture->prefs.crosshair.colour, 0xFFFFFFFF);
    open_page(fixture, "/settings/accessibility");
    choose_control(fixture, "Team colours");
    assert_string_equal(team_colour_info(fixture->art.entity_art, TEAM_RED)->title, "Orange");
    open_page(fixture, "/settings/controls");
    focus_control(fixture, "Mouse sensitivity");
    press_pad(fixture, "l");
    assert_int_equal(fixture->prefs.mouse_sensitivity, 95);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_mouse_moves_resizes_hides_and_brings_back_an_item),
        cmocka_unit_test(a_pad_moves_resizes_hides_and_resets_an_item),
        cmocka_unit_test(a_pad_sets_the_crosshair_the_team_colours_and_the_sensitivity),
    };
    return cmocka_run_group_tests(tests, menu_fixture_setup, menu_fixture_teardown);
}
