// The page of courses.
#include "client/screens/quick_match.h"
#include "shared/base/clock.h"
#include "shared/base/log.h"
#include "tests/unit/client/menu_fixture.h"

// The maps are read on a thread, with their pictures.
static const ListedMap *await_map(MenuFixture *fixture, const char *name) {
    const Seconds deadline = clock_now() + 120;
    while (map_list_find(fixture->stack.lists.maps, name)->condition == MAP_UNREAD) {
        require(clock_now() < deadline);
        clock_sleep_until(clock_now() + 0.02);
        run_frames(fixture);
    }
    run_frames(fixture);
    return map_list_find(fixture->stack.lists.maps, name);
}

static MenuFixture *open_race_page(void **state) {
    ((MenuFixture *)*state)->skips_drawing = true;
    MenuFixture *fixture = menu_fixture_at(state, "/play");
    choose_control(fixture, "Race");
    await_map(fixture, "brook");
    return fixture;
}

MENU_TEST(one_press_races_a_course_and_runs_are_one_more) {
    MenuFixture *fixture = open_race_page(state);
    press_pad(fixture, "a");
    assert_int_equal(fixture->action_kind, APP_PLAY);
    assert_string_equal(fixture->action.config.map, "brook");
    assert_int_equal(fixture->action.config.mode, mode_named("race")->id);
    click_control(fixture, "Runs");
    assert_string_equal(shown_path(fixture), "/runs");
}

static bool brings_dummy(int32_t runners, bool has_guest) {
    Party party = party_make();
    party.guests[1].present = has_guest;
    AppActions actions = {0};
    quick_match_ask_race(&(PageContext){.actions = &actions, .party = &party},
                         &(ListedMap){.condition = MAP_PLAYABLE,
                                      .modes.has_course = true,
                                      .medals.runners = runners});
    free(actions.items);
    return party.has_dummy;
}

TEST(a_course_for_two_brings_a_dummy_unless_there_is_a_guest) {
    assert_true(brings_dummy(2, false));
    assert_false(brings_dummy(2, true));
    assert_false(brings_dummy(1, false));
}

static void keep_page_text(void *context, const LogLine *line) {
    if (strstr(line->text, "page text") != NULL) {
        *(LogLine *)context = *line;
    }
}

MENU_TEST(a_card_has_the_best_under_the_default_tunings_and_the_medals_times) {
    MenuFixture *fixture = open_race_page(state);
    const uint64_t hash = await_map(fixture, "brook")->hash;
    run_library_note_attempt(fixture->library, (LeaderboardKey){hash, 0, 1}, (RunId){{1}},
                             &(Split){.waypoint = FINISH_LINE, .time_ns = 41500000000}, 1, true);
    run_library_note_attempt(fixture->library, (LeaderboardKey){hash, 7, 1}, (RunId){{2}},
                             &(Split){.waypoint = FINISH_LINE, .time_ns = 9000000000}, 1, true);
    LogLine page = {0};
    log_set_level(LOG_INFO);
    const LogListener before = log_listen((LogListener){keep_page_text, &page});
    fixture->stack.ui.text_log = NEW(TextLog);
    run_frames(fixture);
    log_listen(before);
    assert_non_null(strstr(page.text, "Race | Brook | Your best: 0:41.500 | Bronze | 1:19.800"));
}

static int setup(void **state) {
    return menu_fixture_setup_sized(state, 1024, 600);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_press_races_a_course_and_runs_are_one_more),
        cmocka_unit_test(a_course_for_two_brings_a_dummy_unless_there_is_a_guest),
        cmocka_unit_test(a_card_has_the_best_under_the_default_tunings_and_the_medals_times),
    };
    return cmocka_run_group_tests(tests, setup, menu_fixture_teardown);
}
