// The choices on the page that hosts a game.
#include "tests/unit/client/menu_fixture.h"

MENU_TEST(another_mode_starts_from_its_usual_score_limit) {
    MenuFixture *fixture = menu_fixture_at(state, "/host");
    HostPrefs *choices = &fixture->prefs.host;
    *choices = (HostPrefs){.mode = "lms", .max_players = 8, .score_limit = 3};
    focus_control(fixture, "Mode");
    KEYS(fixture, SDL_SCANCODE_RIGHT);
    assert_string_not_equal(choices->mode, "lms");
    assert_int_equal(choices->score_limit, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(another_mode_starts_from_its_usual_score_limit),
    };
    return cmocka_run_group_tests(tests, menu_fixture_setup, menu_fixture_teardown);
}
