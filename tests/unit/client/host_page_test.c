// The choices on the page that hosts a game.
#include "shared/base/clock.h"
#include "tests/unit/client/menu_fixture.h"

MENU_TEST(another_mode_starts_from_its_usual_score_limit) {
    MenuFixture *fixture = menu_fixture_at(state, "/host");
    HostPrefs *choices = &fixture->prefs.host;
    *choices = (HostPrefs){.match.mode = "lms", .max_players = 8, .score_limit = 3};
    focus_control(fixture, "Mode");
    KEYS(fixture, SDL_SCANCODE_RIGHT);
    assert_string_not_equal(choices->match.mode, "lms");
    assert_int_equal(choices->score_limit, 0);
}

MENU_TEST(choosing_a_map_leads_to_the_race_mode_and_away_from_it) {
    MenuFixture *fixture = menu_fixture_at(state, "/host");
    const HostPrefs *choices = &fixture->prefs.host;
    fixture->skips_drawing = true;
    click_control(fixture, "icefall");
    // It may not have been read yet.
    for (int32_t tries = 0; !text_equal(choices->match.mode, "race"); tries++) {
        require(tries < 1500);
        clock_sleep_until(clock_now() + 0.01);
        run_frames(fixture);
    }
    click_control(fixture, "quarry");
    click_control(fixture, "Start");
    assert_int_equal(fixture->action.config.mode, mode_named("dm")->id);
}

// Large enough to show the maps that are clicked.
static int setup(void **state) {
    return menu_fixture_setup_sized(state, 960, 600);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(another_mode_starts_from_its_usual_score_limit),
        cmocka_unit_test(choosing_a_map_leads_to_the_race_mode_and_away_from_it),
    };
    return cmocka_run_group_tests(tests, setup, menu_fixture_teardown);
}
