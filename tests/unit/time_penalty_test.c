// A lap with time penalties and bonuses is recorded, stored, verified, edited and raced against.
#include "client/model/route/route.h"
#include "shared/replay/run/run_file.h"
#include "shared/sim/race.h"
#include "tests/lab/race_client.h"
#include "tests/support/process.h"
#include "tests/support/transcript.h"
#include "tests/unit/store_network.h"
#include "tests/unit/stored_run.h"

#include <string.h>

#define FAR_LINK ((LinkQuality){0.15, 0, 0})

static const int64_t SECOND_NS = 1000000000;

// Seven hours are added before the first waypoint, which is more than a run can last. A minute is
// taken off before the second, and five seconds more just before the finish.
enum { PENALTY = 2 * 210 * 60, FIRST_BONUS = 60, LAST_BONUS = 5 };

// With one spawn, every lap is the same as far as the teleporter.
static Map *plain_course(void) {
    Map *map = fixture_race_map();
    map->spawns.count = 1;
    return map;
}

static Map *course(void) {
    Map *map = plain_course();
    fixture_add_mark(map, 9, 1, 9, 7, (Mark){.kind = MARK_TIME_PENALTY, .minutes = 210});
    fixture_add_mark(map, 12, 5, 12, 7, (Mark){.kind = MARK_TIME_PENALTY, .minutes = 210});
    fixture_add_mark(map, 33, 1, 33, 7, (Mark){.kind = MARK_TIME_BONUS, .minutes = 1});
    fixture_add_mark(map, 56, 1, 56, 7, (Mark){.kind = MARK_TIME_BONUS, .seconds = LAST_BONUS});
    return map;
}

static Run *finish_and_load(RaceClient *runner, RunLibrary *library) {
    race_client_restart(runner);
    race_client_finish(runner);
    const LapTimer *timer = &race_client_racer(runner)->timer;
    assert_int_equal(timer->state, TIMER_VERIFIED);
    run_library_flush(library);
    const RunEntries *entries = run_library_runs(library, timer->board.map_hash);
    require(entries->count > 0);
    return load_stored_run(library, timer->board.map_hash, entries->items[0].id, NULL);
}

static Run *plain_run(void) {
    TestNetwork *network = fixture_network(plain_course(), "race", 0, NULL);
    RunLibrary *library = run_library_open(NULL);
    RaceClient *runner = race_client_create(network, "Ada", FAR_LINK, library);
    Run *run = finish_and_load(runner, library);
    race_client_destroy(runner);
    run_library_close(library);
    test_network_destroy(network);
    return run;
}

static void expect_times(const Run *run) {
    static const int32_t ADDED[] = {PENALTY, PENALTY - FIRST_BONUS,
                                    PENALTY - FIRST_BONUS - LAST_BONUS};
    Run *plain = plain_run();
    require(run->split_count == COUNT_OF(ADDED) && plain->split_count == COUNT_OF(ADDED));
    assert_int_equal(run->steps, plain->steps);
    for (int32_t i = 0; i < COUNT_OF(ADDED); i++) {
        assert_int_equal(run->splits[i].time_ns, plain->splits[i].time_ns + ADDED[i] * SECOND_NS);
        assert_between(run_split_moment(run, i) - run_split_moment(plain, i), -1e-6, 1e-6);
    }
    run_destroy(plain);
}

static void expect_timeline(const Run *run, const Map *map) {
    Route *route = route_open(run, map);
    assert_int_equal(route_is_editable(route), map != NULL);
    const RouteSimulation *simulation = route_edited(route);
    assert_int_equal(route_simulation_added(simulation, 1), 0);
    assert_int_equal(route_simulation_added(simulation, (int32_t)run_split_moment(run, 0) + 1),
                     PENALTY * STEPS_PER_SECOND);
    assert_int_equal(route_simulation_added(simulation, run->steps), run->split_added[2]);
    route_close(route);
}

static void expect_on_disk(const Run *run) {
    RunLibrary *library = run_library_open(scratch_path("runs"));
    const PersonalBests *bests = run_library_bests(library, run_leaderboard_key(run));
    assert_true(bests_segment_ns(bests, run->splits, 1) < -50 * SECOND_NS);
    assert_int_equal(bests_sum_ns(bests), run_time_ns(run));
    require(run_library_find(library, run->map_hash, run->id) != NULL);
    assert_int_equal(run_library_find(library, run->map_hash, run->id)->time_ns, run_time_ns(run));
    run_library_close(library);
}

// Both press the same key, so the ghost must stay with the runner whatever their clocks show.
static void expect_ghost_alongside(RaceClient *runner, RunId id) {
    const Racer *racer = race_client_racer(runner);
    race_client_restart(runner);
    race_client_run_until(runner, 0.05);
    int32_t compared = 0;
    for (; racer->timer.split_count < 2; test_network_run(runner->client->network, STEP_SECONDS)) {
        const GhostSlot *slot = ghost_set_find(&racer->ghosts, id);
        require(slot != NULL && slot->ghost.tees.count == 1);
        const VisibleTee *tee =
            model_tee(runner->client->model, test_client_player(runner->client));
        assert_between(vec2d_distance(slot->ghost.tees.items[0].position, tee->position), 0, 1);
        compared++;
    }
    assert_true(compared > STEPS_PER_SECOND / 2);
}

TEST(a_lap_with_penalties_and_bonuses_is_kept_and_raced) {
    Store *store = NULL;
    TestNetwork *network = network_with_store(course(), scratch_path("penalty.db"), &store);
    RunLibrary *library = run_library_open(scratch_path("runs"));
    RaceClient *runner = race_client_create(network, "Ada", FAR_LINK, library);
    const Racer *racer = race_client_racer(runner);
    Run *run = finish_and_load(runner, library);
    expect_times(run);
    expect_on_disk(run);
    assert_true(racer->audit.made && racer->audit.step == 0);
    assert_memory_equal(racer->timer.splits, run->splits, 3 * sizeof(Split));
    const Map *map = runner->client->model->map;
    Error error;
    assert_true(run_verify(run, map, &error));
    expect_timeline(run, map);
    expect_timeline(run, NULL);
    expect_ghost_alongside(runner, run->id);

    Transcript transcript;
    transcript_follow(&transcript, runner->client);
    test_client_say(runner->client, "/top");
    AWAIT(network, strstr(transcript.text, lap_time_text(run_time_ns(run)).text) != NULL);
    test_client_say(runner->client, "/ghost 1");
    AWAIT(network, race_session_invited_count(runner->race_session) == 1);
    run->split_added[1]++;
    assert_false(run_verify(run, map, &error));
    race_client_destroy(runner);
    run_library_close(library);
    test_network_destroy(network);
    store_close(store);
    run_destroy(run);
}

TEST(a_predicted_split_outlasts_the_confirmation_of_an_earlier_one_with_a_higher_time) {
    LapTimer timer = {.state = TIMER_RUNNING};
    const Split first = {.waypoint = 1, .time_ns = 9 * SECOND_NS};
    lap_timer_predict(&timer, first);
    lap_timer_predict(&timer, (Split){.waypoint = 2, .time_ns = 4 * SECOND_NS});
    lap_timer_confirm(
        &timer, &(AttemptStatus){.update = LAP_UPDATE_SPLIT, .split_count = 1, .splits = {first}});
    assert_int_equal(timer.split_count, 2);
    assert_int_equal(lap_timer_compare(&timer, 1), SPLIT_UNKNOWN);
    bests_improve(&timer.bests, (RunId){{0}}, timer.splits, 2);
    timer.splits[1].time_ns--;
    assert_int_equal(lap_timer_compare(&timer, 1), SPLIT_GOLD);
}

TEST(a_message_carries_the_longest_time) {
    assert_true(steps_to_ns((int64_t)MAX_RUN_STEPS + MAX_TIMER) <= MAX_LAP_NS);
    const Message sent = {MESSAGE_LAP,
                          .lap = {LAP_UPDATE_SPLIT, .runners = 1, .split.time_ns = MAX_LAP_NS}};
    Packet packet;
    message_encode(&sent, &packet);
    Message received;
    require(message_decode(packet.data, packet.size, &received));
    assert_int_equal(received.lap.split.time_ns, MAX_LAP_NS);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_lap_with_penalties_and_bonuses_is_kept_and_raced),
        cmocka_unit_test(
            a_predicted_split_outlasts_the_confirmation_of_an_earlier_one_with_a_higher_time),
        cmocka_unit_test(a_message_carries_the_longest_time),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
