// Medals: their times, winning them in a real session, and their ghosts.
#include "client/screens/match/medal_ghost_key.h"
#include "client/view/hud/medal_result.h"
#include "shared/base/folder.h"
#include "shared/base/text.h"
#include "shared/replay/run/run_file.h"
#include "shared/sim/race.h"
#include "tests/lab/race_client.h"
#include "tests/support/check.h"
#include "tests/support/process.h"
#include "tests/unit/stored_run.h"

#include <string.h>

static const int64_t SECOND = 1000000000;

static Run author_of(int64_t time_ns) {
    return (Run){.tunings = tunings_default(),
                 .runners = 1,
                 .split_count = 1,
                 .splits = {{.waypoint = FINISH_LINE, .time_ns = time_ns}}};
}

TEST(a_lap_wins_the_best_medal_whose_time_it_meets) {
    const Run author = author_of(10 * SECOND + 1000);
    const Medals medals = medals_of_author(&author);
    const int64_t expected[MEDAL_COUNT] = {0, 301 * SECOND / 10, 181 * SECOND / 10,
                                           131 * SECOND / 10, 10 * SECOND + 1000};
    for (Medal medal = MEDAL_BRONZE; medal < MEDAL_COUNT; medal++) {
        assert_int_equal(medal_for_time(&medals, expected[medal]), medal);
        assert_int_equal(medal_for_time(&medals, expected[medal] + 1), medal - 1);
    }
    assert_int_equal(medal_for_time(&medals, -1), MEDAL_NONE);
    assert_true(medals_apply_to(&medals, (LeaderboardKey){.runners = 1}));
    assert_false(medals_apply_to(&medals, (LeaderboardKey){.runners = 2}));
    assert_false(medals_apply_to(&medals, (LeaderboardKey){.tunings_hash = 1, .runners = 1}));
}

TEST(an_unfinished_run_or_one_under_other_tunings_gives_no_medals) {
    Run author = author_of(SECOND);
    author.splits[0].waypoint = 1;
    assert_int_equal(medals_of_author(&author).runners, 0);
    author = author_of(SECOND);
    author.tunings = fixture_tunings("gravity=100");
    const Medals medals = medals_of_author(&author);
    assert_int_equal(medal_for_time(&medals, 0), MEDAL_NONE);
}

TEST(a_medals_ghost_keeps_the_authors_penalties) {
    Run author = author_of(10 * SECOND + 1000);
    author.split_added[0] = 4 * STEPS_PER_SECOND;
    assert_between(6 / medal_playback_speed(&author, MEDAL_SILVER) + 4, 18.099, 18.101);
}

typedef struct {
    TestNetwork *network;
    RunLibrary *library;
    RaceClient *runner;
    const Racer *racer;
} Race;

static Race race_open(const char *tunings) {
    Race race = {fixture_network(fixture_race_map(), "race", 0, tunings),
                 .library = run_library_open(NULL)};
    RaceClient *runner = race.runner =
        race_client_create(race.network, "Ada", CLEAN_LINK, race.library);
    static char data_folder[PATH_SIZE];
    text_copy(data_folder, sizeof data_folder, scratch_path("data"));
    race_session_destroy(runner->race_session);
    runner->race_session = race_session_create(&(RaceSessionSetup){
        runner->client->session, race.library, &runner->prefs, .data_folder = data_folder});
    test_network_run(race.network, 0.5);
    race.racer = race_client_racer(runner);
    return race;
}

static void race_close(const Race *race) {
    race_client_destroy(race->runner);
    run_library_close(race->library);
    test_network_destroy(race->network);
}

// Puts a lap beside the player's own map, whose file is never read.
static void save_author_run(bool is_of_this_version) {
    const Race race = race_open(NULL);
    race_client_finish(race.runner);
    const uint64_t hash = race.racer->timer.board.map_hash;
    Run *run = load_stored_run(race.library, hash,
                               run_library_runs(race.library, hash)->items[0].id, NULL);
    run->map_hash += !is_of_this_version;
    Error error;
    require(folder_create(scratch_path("data/maps"), &error));
    char name[PATH_SIZE] = "";
    text_append(name, sizeof name, "data/maps/%s.tmj", run->map_name);
    scratch_file(name, "");
    memcpy(name + strlen(name) - 3, "run", 4);
    require(run_save(run, scratch_path(name), &error));
    run_destroy(run);
    race_close(&race);
}

// About that many times as long as the author's.
static MedalResult finish_lap(const Race *race, double factor) {
    race_client_run_until(race->runner, 0.1);
    race->runner->running = false;
    test_network_run(race->network, (factor - 1) *
                                        (double)race->racer->medals.course.times_ns[MEDAL_AUTHOR] /
                                        1e9);
    race_client_finish(race->runner);
    race->runner->running = false;
    require(racer_has_medal_result(race->racer));
    return medal_result_of(race->racer);
}

static void press(const Race *race, Action action) {
    medal_ghost_key_press(race->runner->race_session, race->runner->client->session, 0, action);
    test_network_run(race->network, 2);
}

TEST(a_finished_lap_shows_its_medal_and_the_next_that_is_not_yet_won) {
    save_author_run(true);
    const Race race = race_open(NULL);
    MedalResult result = finish_lap(&race, 1.5);
    assert_string_equal(result.title, "You win the silver medal!");
    char gap[48] = "";
    const int64_t gap_ms =
        (race.racer->timer.time_ns - race.racer->medals.course.times_ns[MEDAL_GOLD]) / 1000000;
    text_append(gap, sizeof gap, "Gold is %.3f s faster", (double)gap_ms / 1000);
    assert_non_null(strstr(result.detail, gap));
    race_client_restart(race.runner);
    result = finish_lap(&race, 2.2);
    assert_string_equal(result.title, "A bronze medal time");
    assert_string_equal(result.offer, "Race the gold ghost");
    assert_int_equal(race.racer->medals.held, MEDAL_SILVER);
    race_close(&race);
}

static const GhostSlot *medal_ghost(const Race *race) {
    const GhostSlot *slot = race->racer->ghosts.slots.items;
    for (; slot->role != GHOST_MEDAL; slot++) {
        require(slot + 1 < race->racer->ghosts.slots.items + race->racer->ghosts.slots.count);
    }
    return slot;
}

TEST(the_offered_ghost_finishes_in_its_medals_time) {
    save_author_run(true);
    const Race race = race_open(NULL);
    press(&race, ACTION_VOTE_YES);
    assert_int_equal(race.racer->medals.ghost, MEDAL_NONE);
    finish_lap(&race, 2.2);
    press(&race, ACTION_VOTE_YES);
    assert_int_equal(medal_ghost(&race)->medal, MEDAL_SILVER);

    race_client_run_until(race.runner, 0.1);
    race.runner->running = false;
    const int64_t silver_ns = race.racer->medals.course.times_ns[MEDAL_SILVER];
    while (medal_ghost(&race)->ghost.tees.count > 0) {
        require(race.racer->timer.time_ns < 2 * silver_ns);
        test_network_run(race.network, 1.0 / 60);
    }
    const Ghost *ghost = &medal_ghost(&race)->ghost;
    assert_between(ghost->replay->steps, ghost->run->steps - 1, ghost->run->steps);
    // It goes at the end of its last step, which at this speed lasts under two frames.
    assert_between(race.racer->timer.time_ns - silver_ns, 0, 3 * STEP_NS);
    race_close(&race);
}

static void expect_no_medals(const char *tunings) {
    const Race race = race_open(tunings);
    race_client_finish(race.runner);
    assert_int_equal(race.racer->timer.state, TIMER_VERIFIED);
    assert_false(racer_has_medal_result(race.racer));
    race_close(&race);
}

TEST(other_tunings_and_a_run_from_another_version_of_the_map_give_none) {
    save_author_run(true);
    expect_no_medals("ground_speed=520");
    save_author_run(false);
    expect_no_medals(NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_lap_wins_the_best_medal_whose_time_it_meets),
        cmocka_unit_test(an_unfinished_run_or_one_under_other_tunings_gives_no_medals),
        cmocka_unit_test(a_medals_ghost_keeps_the_authors_penalties),
        cmocka_unit_test(a_finished_lap_shows_its_medal_and_the_next_that_is_not_yet_won),
        cmocka_unit_test(the_offered_ghost_finishes_in_its_medals_time),
        cmocka_unit_test(other_tunings_and_a_run_from_another_version_of_the_map_give_none),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
