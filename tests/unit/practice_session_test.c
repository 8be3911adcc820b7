// Practice between a real server and real clients: records, bests, the dummy and reconnecting.
#include "shared/base/text.h"
#include "shared/sim/race.h"
#include "tests/lab/race_client.h"
#include "tests/support/check.h"
#include "tests/support/mod_fixture.h"

static void say(const TestClient *client, const char *line) {
    session_say(client->session, 0, CHANNEL_ALL, line);
    test_network_run(client->network, 0.6);
}

static StageId stage_of(const TestClient *client, int32_t seat) {
    require(client->model->seats[seat].player != NOBODY);
    return test_network_state(client->network)->players[client->model->seats[seat].player].stage;
}

TEST(a_faster_practice_lap_is_no_best_no_best_segment_and_no_attempt) {
    TestNetwork *network = fixture_network(fixture_race_map(), "race", 0, NULL);
    RunLibrary *library = run_library_open(NULL);
    RaceClient *runner = race_client_create(network, "Ada", POOR_LINK, library);
    const LapTimer *timer = &race_client_racer(runner)->timer;
    say(runner->client, "/save");
    race_client_run_until(runner, 0.1);
    runner->running = false;
    test_network_run(network, 2);
    race_client_finish(runner);
    require(timer->state == TIMER_VERIFIED);
    const PersonalBests before = *run_library_bests(library, timer->board);
    const int64_t real_ns = timer->time_ns;

    runner->running = false;
    say(runner->client, "/load");
    assert_true(timer->is_practice && timer->state == TIMER_READY);
    race_client_finish(runner);
    assert_true(timer->is_practice && timer->state == TIMER_FINISHED);
    assert_between(timer->time_ns, 1e9, (double)real_ns - 1e9);
    assert_false(lap_timer_is_best(timer));
    assert_int_equal(lap_timer_rows(timer).items[0].comparison, SPLIT_AHEAD);
    assert_int_equal(lap_timer_sum_of_best_ns(timer), bests_sum_ns(&before));
    assert_memory_equal(run_library_bests(library, timer->board), &before, sizeof before);
    assert_int_equal(run_library_runs(library, timer->board.map_hash)->count, 1);

    runner->running = false;
    say(runner->client, "/unpractice");
    assert_true(!timer->is_practice && timer->state == TIMER_READY);
    race_client_finish(runner);
    assert_true(timer->state == TIMER_VERIFIED && lap_timer_is_best(timer));
    race_client_destroy(runner);
    run_library_close(library);
    test_network_destroy(network);
}

TEST(a_return_in_mid_lap_keeps_the_splits_before_the_spot) {
    TestNetwork *network = fixture_network(fixture_race_map(), "race", 0, NULL);
    RunLibrary *library = run_library_open(NULL);
    RaceClient *runner = race_client_create(network, "Ada", CLEAN_LINK, library);
    const LapTimer *timer = &race_client_racer(runner)->timer;
    race_client_run_until(runner, 0.55);
    runner->running = false;
    require(timer->split_count == 1);
    const Split first = timer->splits[0];
    say(runner->client, "/save");
    say(runner->client, "/practice");
    race_client_finish(runner);
    require(timer->split_count == 3);
    runner->running = false;
    say(runner->client, "/load");
    assert_true(timer->state == TIMER_RUNNING && timer->split_count >= 1 && timer->split_count < 3);
    assert_int_equal(timer->splits[0].time_ns, first.time_ns);
    assert_between(timer->time_ns, 1e9, 1.3e9);
    assert_null(bests_split(run_library_bests(library, timer->board), FINISH_LINE));
    race_client_destroy(runner);
    run_library_close(library);
    test_network_destroy(network);
}

TEST(the_dummy_comes_along_and_a_guest_does_not) {
    TestNetwork *network = fixture_network(fixture_race_map(), "race", 0, NULL);
    TestClient *client = fixture_client(network, "Ada", CLEAN_LINK);
    session_set_seat(client->session, 1, &(Profile){.name = "Guest"});
    say(client, "/practice");
    session_set_dummy_seat(client->session, 2, &(Profile){.name = "Dummy"});
    test_network_run(network, 0.5);
    for (int32_t round = 0; round < 2; round++) {
        assert_true(stage_of(client, 0) == 1 && stage_of(client, 1) == MAIN_STAGE &&
                    stage_of(client, 2) == 1);
        session_send_command(client->session, 2, &(GameCommand){.kind = GAME_COMMAND_PRACTICE});
        test_network_run(network, 0.5);
        assert_true(stage_of(client, 0) == MAIN_STAGE && stage_of(client, 2) == MAIN_STAGE);
        say(client, "/rescue");
    }
    test_network_destroy(network);
}

TEST(one_who_practises_still_sees_the_others_as_far_as_the_zoom_reaches) {
    Map *map = fixture_hall_map(100);
    fixture_add_mark(map, 90, 1, 90, 18, (Mark){.kind = MARK_START});
    fixture_add_mark(map, 95, 1, 95, 18, (Mark){.kind = MARK_FINISH});
    TestNetwork *network = fixture_network(map, "race", 0, NULL);
    TestClient *ada = fixture_client(network, "Ada", CLEAN_LINK);
    TestClient *bea = fixture_client(network, "Bea", CLEAN_LINK);
    say(ada, "/load"); // refused, so nothing changes
    assert_int_equal(stage_of(ada, 0), MAIN_STAGE);
    fixture_place_tee(ada, 200, HALL_STAND);
    fixture_place_tee(bea, 1500, HALL_STAND);
    say(ada, "/practice");
    const double usual = ada->model->seats[0].fov;
    assert_null(model_tee(ada->model, test_client_player(bea)));
    for (int32_t level = 0; level < 3; level++) {
        say(ada, "/zoom out");
    }
    assert_near(ada->model->seats[0].fov, usual * 0.512, 0.001);
    assert_non_null(model_tee(ada->model, test_client_player(bea)));
    say(ada, "/zoom reset");
    assert_near(ada->model->seats[0].fov, usual, 0);
    test_network_destroy(network);
}

TEST(one_who_reconnects_from_practice_starts_afresh_on_the_main_stage) {
    TestNetwork *network = fixture_network(fixture_race_map(), "race", 0, NULL);
    TestClient *client = fixture_client(network, "Ada", CLEAN_LINK);
    fixture_place_tee(client, 50 * TILE_SIZE, 7 * TILE_SIZE);
    say(client, "/save");
    say(client, "/practice");
    SessionSetup setup = {.join.resume = client->model->resume, .identity = client->identity};
    text_copy(setup.join.profile.name, NAME_SIZE, "Ada");
    test_client_leave(client);
    test_network_run(network, 1);
    client = test_network_add_client_with(network, setup, 0, CLEAN_LINK);
    test_network_run(network, 1);
    say(client, "/load");
    assert_int_equal(stage_of(client, 0), MAIN_STAGE);
    assert_true(test_network_state(network)->tees[test_client_player(client)].position.x <
                7 * TILE);
    test_network_destroy(network);
}

TEST(a_mod_with_rules_leaves_no_practice_and_no_zoom) {
    TestNetwork *network =
        mod_fixture_network("\"mod\": \"gungame\"", fixture_race_map(), (ServerServices){0});
    TestClient *client = fixture_client(network, "Ada", CLEAN_LINK);
    say(client, "/open race");
    require(stage_of(client, 0) == 1);
    say(client, "/practice");
    say(client, "/zoom out");
    const State *state = test_network_state(network);
    assert_false(state_is_practising(state, test_client_player(client)));
    assert_int_equal(state->players[test_client_player(client)].zoom, 0);
    test_network_destroy(network);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_faster_practice_lap_is_no_best_no_best_segment_and_no_attempt),
        cmocka_unit_test(a_return_in_mid_lap_keeps_the_splits_before_the_spot),
        cmocka_unit_test(the_dummy_comes_along_and_a_guest_does_not),
        cmocka_unit_test(one_who_practises_still_sees_the_others_as_far_as_the_zoom_reaches),
        cmocka_unit_test(one_who_reconnects_from_practice_starts_afresh_on_the_main_stage),
        cmocka_unit_test(a_mod_with_rules_leaves_no_practice_and_no_zoom),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
