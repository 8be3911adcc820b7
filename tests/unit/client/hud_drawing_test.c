// A match draws the HUD as the player has set it.
#include "client/view/hud/hud_items.h"
#include "tests/unit/client/match_fixture.h"

static MatchFixture *open_match(void) {
    return match_fixture_open_on(test_display_open(800, 480),
                                 fixture_network(fixture_hall_map(60), "tdm", 0, NULL), "Ada", 1);
}

// In the second of two frames, since the first requests the sprites at their size.
static int32_t count_drawn(const MatchFixture *fixture, Colour colour) {
    Image image = fixture_draw(fixture);
    image_release(&image);
    entity_art_update(fixture->art.entity_art, 1);
    image = fixture_draw(fixture);
    const int32_t count = count_colour(&image, colour);
    image_release(&image);
    return count;
}

TEST(an_item_is_drawn_at_its_size_and_not_at_all_when_hidden) {
    MatchFixture *fixture = open_match();
    const Colour score_box =
        colour_mix(team_colour(fixture->art.entity_art, TEAM_BLUE), COLOUR_OUTLINE, 0.2F);
    const int32_t usual = count_drawn(fixture, score_box);
    hud_item_resize(&fixture->prefs, HUD_SCORE, 150);
    assert_near(count_drawn(fixture, score_box) / (double)usual, 1.5 * 1.5, 0.2);
    hud_item_show(&fixture->prefs, HUD_SCORE, false);
    assert_int_equal(count_drawn(fixture, score_box), 0);
    match_fixture_close(fixture);
}

TEST(hidden_chat_shows_while_typing) {
    MatchFixture *fixture = open_match();
    hud_item_show(&fixture->prefs, HUD_CHAT, false);
    const int32_t closed = count_drawn(fixture, COLOUR_OUTLINE);
    tap_key(SDL_SCANCODE_Y);
    fixture_settle(fixture);
    assert_true(count_drawn(fixture, COLOUR_OUTLINE) > closed + 3000);
    match_fixture_close(fixture);
}

TEST(the_crosshair_has_the_chosen_colour_and_size) {
    MatchFixture *fixture = open_match();
    const Colour magenta = colour_rgb(0xFF00FF);
    move_mouse(500, 260);
    fixture_settle(fixture);
    assert_int_equal(count_drawn(fixture, magenta), 0);
    fixture->prefs.crosshair = (CrosshairPrefs){150, 0xFF00FFFF};
    const int32_t smaller = count_drawn(fixture, magenta);
    fixture->prefs.crosshair.size = 250;
    assert_between(smaller, 1, 1000);
    assert_between(count_drawn(fixture, magenta), 2 * smaller, 10000);
    match_fixture_close(fixture);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_item_is_drawn_at_its_size_and_not_at_all_when_hidden),
        cmocka_unit_test(hidden_chat_shows_while_typing),
        cmocka_unit_test(the_crosshair_has_the_chosen_colour_and_size),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
