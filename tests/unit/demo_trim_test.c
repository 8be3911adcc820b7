// Parts of demos, the marks of the playback bar, and split times.
#include "client/model/demo/demo_scan.h"
#include "client/model/race/recorded_lap.h"
#include "shared/replay/demo/demo_note.h"
#include "shared/replay/demo/demo_trim.h"
#include "tests/lab/race_client.h"
#include "tests/unit/demo_fixture.h"

#include <math.h>

static const char RELEASED_RACE[] = TEST_DATA "/released/0.1-race-client.demo";
static const char RELEASED_CTF[] = TEST_DATA "/released/0.1-ctf-server.demo";

typedef struct {
    Bytes bytes;
    Demo *demo;
} Part;

static Part trim_file(const char *path, Seconds from, Seconds to) {
    Part part;
    Error error;
    Demo *whole = open_path(path);
    require(demo_trim(whole, from, to, NULL, &part.bytes, &error));
    demo_close(whole);
    part.demo = demo_open_bytes(part.bytes.data, part.bytes.size, &error);
    require(part.demo != NULL);
    return part;
}

static void close_part(Part part) {
    demo_close(part.demo);
    free(part.bytes.data);
}

static bool blocks_contain(Bytes bytes, const char *text) {
    const DemoSource source = {.data = bytes.data, .size = bytes.size};
    DemoIndex index;
    Error error;
    require(demo_read_index(source, &index, &error));
    bool found = false;
    for (int32_t i = 0; i < index.blocks.count; i++) {
        Bytes block;
        require(demo_read_chunk(source, &index.blocks.items[i], 1 << 20, &block, &error));
        for (size_t at = 0; at + strlen(text) <= block.size; at++) {
            found |= memcmp(block.data + at, text, strlen(text)) == 0;
        }
        free(block.data);
    }
    free(index.blocks.items);
    return found;
}

TEST(a_part_has_the_frames_of_its_range_and_no_chat_or_name_from_outside_it) {
    DemoFixture *fixture = demo_fixture_open("part", true);
    TestNetwork *network = fixture->network;
    TestClient *ada = fixture_client(network, "Ada", CLEAN_LINK);
    TestClient *early = fixture_client(network, "Early", CLEAN_LINK);
    test_client_say(ada, "before");
    test_client_leave(early);
    test_network_run(network, 1);
    const Seconds from = test_network_state(network)->step * STEP_SECONDS;
    test_network_run(network, 0.5);
    test_client_say(ada, "within");
    test_network_run(network, 6);
    const Seconds to = test_network_state(network)->step * STEP_SECONDS;
    test_network_run(network, 0.2);
    test_client_say(ada, "after");
    fixture_client(network, "Late", CLEAN_LINK);
    demo_fixture_stop(fixture);

    const Part part = trim_file(find_demos(fixture->folder, DEMOS_SERVER).paths[0], from, to);
    assert_near(demo_label(part.demo)->ticks * TICK_SECONDS, to - from, TICK_SECONDS);
    assert_true(blocks_contain(part.bytes, "within") && blocks_contain(part.bytes, "Ada"));
    static const char *const OUTSIDE[] = {"before", "after", "Early", "Late"};
    for (int32_t i = 0; i < COUNT_OF(OUTSIDE); i++) {
        assert_false(blocks_contain(part.bytes, OUTSIDE[i]));
    }
    State *state = NEW(State);
    do {
        check_whole_frame(part.demo, fixture, state);
    } while (demo_next(part.demo));
    free(state);
    close_part(part);
    free(fixture);
}

TEST(a_range_beyond_both_ends_keeps_everything_and_a_cancelled_trim_fails) {
    Demo *whole = open_path(RELEASED_RACE);
    const Summary wanted = read_through(whole);
    const Part part = trim_file(RELEASED_RACE, -5, 1e9);
    const Summary kept = read_through(part.demo);
    assert_memory_equal(&kept, &wanted, sizeof kept);
    close_part(part);

    Error error;
    demo_seek(whole, 0);
    assert_false(demo_trim(whole, 1, 5, &(TrimProgress){.cancel = true}, &(Bytes){0}, &error));
    demo_seek(whole, 0);
    assert_false(demo_trim(whole, 5, 1, NULL, &(Bytes){0}, &error));
    assert_contains(error.text, "nothing was recorded");
    demo_close(whole);
}

TEST(the_scan_finds_every_kill_and_capture_with_its_names) {
    Demo *demo = open_path(RELEASED_CTF);
    DemoScan *scan = demo_scan_create(demo);
    const Summary summary = read_through(demo);
    demo_scan_wait(scan, HUGE_VAL);
    const DemoMarks *marks = demo_scan_marks(scan);
    int32_t counts[DEMO_MARK_FINISH + 1] = {0};
    for (const DemoMark *mark = marks->items; mark < marks->items + marks->count; mark++) {
        counts[mark->kind]++;
        const bool is_kill = mark->kind == DEMO_MARK_KILL;
        assert_string_equal(is_kill ? mark->victim_name : mark->name,
                            demo_frame(demo)->profiles[is_kill ? mark->victim : mark->player].name);
    }
    assert_true(counts[DEMO_MARK_KILL] > 0);
    assert_int_equal(counts[DEMO_MARK_KILL], summary.events[EVENT_KILL]);
    assert_int_equal(counts[DEMO_MARK_CAPTURE], summary.events[EVENT_FLAG_CAPTURED]);
    demo_scan_destroy(scan);
    demo_close(demo);
}

TEST(a_released_race_gets_its_splits_from_the_clock_and_keeps_them_when_trimmed) {
    Demo *demo = open_path(RELEASED_RACE);
    DemoScan *scan = demo_scan_create(demo);
    demo_scan_wait(scan, HUGE_VAL);
    const DemoMarks *marks = demo_scan_marks(scan);
    const DemoMark *finish = marks->items;
    while (finish->kind != DEMO_MARK_FINISH || finish->player != 0) {
        require(++finish < marks->items + marks->count);
    }
    assert_int_equal(finish->lap_ns, 2367000000);
    const Tick before_finish =
        demo_first_tick(demo) + (Tick)lround(finish->time * TICKS_PER_SECOND) - 1;
    const DemoLap *lap = demo_scan_lap(scan, 0, before_finish);
    require(lap != NULL && lap->splits.count > 0);
    assert_int_equal(split_list_finish_ns(&lap->splits), 0);

    const Part part = trim_file(RELEASED_RACE, finish->time - TICK_SECONDS, 1e9);
    const DemoFrame *frame = demo_frame(part.demo);
    require(frame->has_lap[0]);
    assert_int_equal(frame->laps[0].splits.count, lap->splits.count);
    assert_int_equal(frame->laps[0].splits.items[0].time_ns, lap->splits.items[0].time_ns);
    demo_next(part.demo);
    assert_int_equal(split_list_finish_ns(&frame->laps[0].splits), 2367000000);
    close_part(part);
    demo_scan_destroy(scan);
    demo_close(demo);
}

static void expect_splits(const SplitList *list, const LapTimer *timer) {
    assert_int_equal(list->count, timer->split_count);
    for (int32_t i = 0; i < list->count; i++) {
        assert_int_equal(list->items[i].waypoint, timer->splits[i].waypoint);
        assert_int_equal(list->items[i].time_ns, timer->splits[i].time_ns);
    }
}

TEST(a_clip_and_a_servers_demo_have_a_laps_exact_splits_and_the_best_lap_before_it) {
    const char *folder = scratch_path("race");
    DemoIo *demo_io = demo_io_create(folder);
    ServerConfig config = config_default();
    config.start.seed = 1;
    config.record_demos = true;
    TestNetwork *network =
        test_network_create(&config, &(Rotation){.maps = {fixture_race_map()}, .count = 1},
                            (ServerServices){.demos = demo_io});
    RaceClient *racer = race_client_create_with(
        network,
        (SessionSetup){.join.profile.name = "Ada", .identity = identity_create(), .demos = demo_io},
        CLEAN_LINK, NULL);
    const PlayerId own = test_client_player(racer->client);
    race_client_finish(racer);
    const LapTimer first = race_client_racer(racer)->timer;
    race_client_restart(racer);
    race_client_run_until(racer, 0.1);
    racer->running = false;
    test_network_run(network, 0.5);
    race_client_finish(racer);
    const LapTimer second = race_client_racer(racer)->timer;
    require(first.split_count > 1 && second.time_ns > first.time_ns);
    Error error;
    require(clip_recorder_save(session_clips(racer->client->session), &error));
    race_client_destroy(racer);
    test_network_destroy(network);
    demo_io_destroy(demo_io);

    static const DemoCategory CATEGORIES[] = {DEMOS_CLIPS, DEMOS_SERVER};
    for (int32_t i = 0; i < COUNT_OF(CATEGORIES); i++) {
        Demo *demo = open_only(folder, CATEGORIES[i]);
        demo_seek(demo, demo_last_tick(demo));
        require(demo_frame(demo)->has_lap[own]);
        expect_splits(&demo_frame(demo)->laps[own].splits, &second);
        expect_splits(&demo_frame(demo)->laps[own].best, &first);
        demo_close(demo);
    }
}

// Runs a lap of that many steps, with its finish reported as a client gets it.
static void run_lap(DemoLaps *laps, State *state, int32_t steps) {
    state->tees[0].lap = (Lap){LAP_RUNNING, .clock = 1};
    demo_laps_update(laps, state, NULL, 0);
    state->step += (uint32_t)steps;
    state->tees[0].lap = (Lap){.state = LAP_DONE};
    demo_laps_update(laps, state, &(Event){EVENT_FINISH, .step = state->step}, 1);
}

TEST(a_practice_lap_never_becomes_the_best_lap) {
    DemoLaps *laps = NEW(DemoLaps);
    State *state = NEW(State);
    state->step = 10;
    state->player_ids.count = 1;
    state->players[0].present = true;
    state->tees[0].state = TEE_ALIVE;
    run_lap(laps, state, 600);
    state->stages[MAIN_STAGE].practice = PRACTICE_TEAM;
    run_lap(laps, state, 60);
    assert_near((double)split_list_finish_ns(&laps->of[0].splits), 1e9, STEP_NS);
    run_lap(laps, state, 120);
    assert_near((double)split_list_finish_ns(&laps->of[0].best), 10e9, STEP_NS);
    free(state);
    free(laps);
}

TEST(a_note_of_a_lap_is_read_within_its_limits) {
    static const char TEXT[] =
        "{\"note\":\"lap\",\"player\":3,\"best\":7,\"splits\":[{\"waypoint\":99,\"time_ns\":-4},"
        "{\"waypoint\":30},{\"waypoint\":0,\"time_ns\":1e300},{\"waypoint\":2,\"time_ns\":5}]}";
    DemoNote note;
    require(demo_note_parse((const uint8_t *)TEXT, strlen(TEXT), NULL, &note));
    assert_int_equal(note.lap.best.count, 0);
    assert_int_equal(note.lap.splits.count, 2);
    assert_int_equal(note.lap.splits.items[0].waypoint, MAX_WAYPOINTS);
    assert_int_equal(note.lap.splits.items[0].time_ns, 1);
    assert_int_equal(split_list_finish_ns(&note.lap.splits), MAX_LAP_NS);
}

TEST(a_practice_lap_is_no_new_best_after_the_player_has_left_practice) {
    DemoLaps *laps = NEW(DemoLaps);
    State *state = NEW(State);
    state->step = 10;
    state->player_ids.count = 1;
    state->players[0].present = true;
    state->tees[0].state = TEE_ALIVE;
    run_lap(laps, state, 600);
    assert_false(laps->of[0].is_practice);
    state->stages[MAIN_STAGE].practice = PRACTICE_TEAM;
    run_lap(laps, state, 60);
    state->stages[MAIN_STAGE].practice = PRACTICE_OFF;
    demo_laps_update(laps, state, NULL, 0);

    char *text = demo_note_text(&(DemoNote){NOTE_LAP, .lap = laps->of[0]}, NULL);
    DemoNote note;
    require(demo_note_parse((const uint8_t *)text, strlen(text), NULL, &note));
    Model *model = NEW(Model);
    model->now = state;
    model->seats[0].player = NOBODY;
    LapTimer timer;
    recorded_lap_fill_timer(&timer, model, &note.lap, false);
    assert_int_equal(timer.state, TIMER_FINISHED);
    assert_false(lap_timer_is_best(&timer));

    run_lap(laps, state, 300);
    recorded_lap_fill_timer(&timer, model, &laps->of[0], false);
    assert_true(lap_timer_is_best(&timer));
    free(model);
    free(text);
    free(state);
    free(laps);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_part_has_the_frames_of_its_range_and_no_chat_or_name_from_outside_it),
        cmocka_unit_test(a_range_beyond_both_ends_keeps_everything_and_a_cancelled_trim_fails),
        cmocka_unit_test(the_scan_finds_every_kill_and_capture_with_its_names),
        cmocka_unit_test(
            a_released_race_gets_its_splits_from_the_clock_and_keeps_them_when_trimmed),
        cmocka_unit_test(
            a_clip_and_a_servers_demo_have_a_laps_exact_splits_and_the_best_lap_before_it),
        cmocka_unit_test(a_practice_lap_never_becomes_the_best_lap),
        cmocka_unit_test(a_note_of_a_lap_is_read_within_its_limits),
        cmocka_unit_test(a_practice_lap_is_no_new_best_after_the_player_has_left_practice),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
