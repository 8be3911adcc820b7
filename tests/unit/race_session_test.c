// The client's side of a race, against a real server: splits, ghosts, the audit and the run
// library.
#include "client/storage/run_io.h"
#include "shared/base/file_write.h"
#include "shared/base/folder.h"
#include "shared/replay/run/run_file.h"
#include "tests/lab/race_client.h"
#include "tests/support/check.h"
#include "tests/support/process.h"
#include "tests/unit/stored_run.h"

#include <stdio.h>
#include <string.h>

#define FAR_LINK ((LinkQuality){0.15, 0, 0})

typedef struct {
    TestNetwork *network;
    RunLibrary *library;
    RaceClient *runner;
    const Racer *racer;
    const LapTimer *timer;
    LeaderboardKey board;
} RaceFixture;

static RaceFixture fixture_open(LinkQuality quality, const char *folder) {
    RaceFixture fixture = {fixture_network(fixture_race_map(), "race", 0, NULL),
                           .library = run_library_open(folder)};
    fixture.runner = race_client_create(fixture.network, "Ada", quality, fixture.library);
    fixture.racer = race_client_racer(fixture.runner);
    fixture.timer = &fixture.racer->timer;
    fixture.board = fixture.timer->board;
    return fixture;
}

static void fixture_close(const RaceFixture *fixture) {
    race_client_destroy(fixture->runner);
    run_library_close(fixture->library);
    test_network_destroy(fixture->network);
}

static void stand_still(const RaceFixture *fixture, Seconds duration) {
    fixture->runner->running = false;
    test_network_run(fixture->network, duration);
}

static Run *newest_run(const RaceFixture *fixture) {
    const RunEntries *entries = run_library_runs(fixture->library, fixture->board.map_hash);
    require(entries->count > 0);
    return load_stored_run(fixture->library, fixture->board.map_hash, entries->items[0].id, NULL);
}

// Valid until the next frame, which may choose the ghosts afresh.
static const GhostSlot *only_ghost(const RaceFixture *fixture) {
    require(fixture->racer->ghosts.slots.count == 1);
    return fixture->racer->ghosts.slots.items;
}

static Run *finished_run(void) {
    const RaceFixture fixture = fixture_open(CLEAN_LINK, NULL);
    race_client_finish(fixture.runner);
    Run *run = newest_run(&fixture);
    fixture_close(&fixture);
    return run;
}

TEST(splits_show_before_the_server_knows_and_are_then_confirmed) {
    const RaceFixture fixture = fixture_open(FAR_LINK, NULL);
    assert_int_equal(lap_timer_rows(fixture.timer).count, 3);
    fixture.runner->moving_aim = true;
    race_client_run_until(fixture.runner, 600);
    const LapTimer predicted = *fixture.timer;
    assert_int_equal(predicted.state, TIMER_FINISHED);
    assert_int_equal(predicted.split_count, 3);
    assert_int_equal(predicted.confirmed, 2);
    test_network_run(fixture.network, 2);
    assert_int_equal(fixture.timer->state, TIMER_VERIFIED);
    assert_true(lap_timer_is_best(fixture.timer));
    Run *run = newest_run(&fixture);
    assert_int_equal(predicted.time_ns, run_time_ns(run));
    assert_memory_equal(fixture.timer->splits, run->splits, 3 * sizeof(Split));
    assert_true(fixture.racer->audit.made);
    assert_int_equal(fixture.racer->audit.step, 0);
    run_destroy(run);
    fixture_close(&fixture);
}

TEST(the_clock_is_smooth_and_a_teleporter_is_never_shown_as_travel) {
    const RaceFixture fixture = fixture_open(CLEAN_LINK, NULL);
    fixture.runner->client->frames_per_second = 240;
    race_client_run_until(fixture.runner, 0.1);
    int32_t leaps = 0;
    for (double x = 0; fixture.timer->state == TIMER_RUNNING;) {
        const int64_t before = fixture.timer->time_ns;
        test_network_run(fixture.network, 1.0 / 120);
        if (fixture.timer->state == TIMER_RUNNING) {
            assert_between(fixture.timer->time_ns - before, 3e6, 14e6);
        }
        const double last = x;
        x = fixture.runner->client->model->tees.items[0].position.x / TILE_SIZE;
        assert_false(x > 41 && x < 48);
        leaps += last < 41 && x >= 48;
    }
    assert_int_equal(leaps, 1);
    fixture_close(&fixture);
}

TEST(a_lap_is_compared_with_the_best_and_its_best_segments) {
    const RaceFixture fixture = fixture_open(CLEAN_LINK, NULL);
    race_client_run_until(fixture.runner, 0.1);
    stand_still(&fixture, 1);
    race_client_finish(fixture.runner);
    const int64_t first_ns = fixture.timer->time_ns;
    race_client_restart(fixture.runner);

    race_client_run_until(fixture.runner, 1);
    stand_still(&fixture, 4);
    SplitRows rows = lap_timer_rows(fixture.timer);
    assert_int_equal(rows.items[0].comparison, SPLIT_GOLD);
    assert_between(rows.items[0].delta_ns, -1.2e9, -0.8e9);
    assert_true(rows.items[1].next && rows.items[1].compared);
    assert_int_equal(rows.items[1].comparison, SPLIT_BEHIND);
    assert_false(rows.items[2].compared);
    const int64_t gained_ns = rows.items[0].delta_ns;
    race_client_finish(fixture.runner);
    rows = lap_timer_rows(fixture.timer);
    assert_int_equal(rows.items[2].delta_ns, fixture.timer->time_ns - first_ns);
    assert_false(lap_timer_is_best(fixture.timer));
    const PersonalBests *bests = run_library_bests(fixture.library, fixture.board);
    assert_int_equal(bests->attempts, 2);
    assert_int_equal(bests_split(bests, FINISH_LINE)->time_ns, first_ns);
    assert_between(bests_sum_ns(bests), (double)first_ns - 1.5e9, first_ns + gained_ns);
    fixture_close(&fixture);
}

TEST(the_audit_names_the_step_in_which_a_key_was_lost) {
    const RaceFixture fixture = fixture_open(FAR_LINK, NULL);
    TestClient *client = fixture.runner->client;
    race_client_run_until(fixture.runner, 0.5);
    client->quality.loss = 1;
    test_network_run(fixture.network, 0.1);
    const int64_t pressed = fixture.timer->time_ns / STEP_NS + 1;
    input_latch_set(test_client_controls(client), CONTROL_JUMP, true);
    test_network_run(fixture.network, 0.2);
    client->quality.loss = 0;
    race_client_finish(fixture.runner);
    test_network_run(fixture.network, 8);
    assert_between(fixture.racer->audit.step, pressed, pressed + 2);
    assert_string_equal(fixture.racer->audit.what, "jump");
    fixture_close(&fixture);
}

TEST(a_stall_at_a_waypoint_is_no_disagreement) {
    const RaceFixture fixture = fixture_open(CLEAN_LINK, NULL);
    race_client_run_until(fixture.runner, 0.25);
    fixture.runner->client->next_frame += 0.4;
    race_client_finish(fixture.runner);
    assert_int_equal(fixture.timer->split_count, 3);
    assert_true(fixture.racer->audit.made);
    assert_int_equal(fixture.racer->audit.step, 0);
    fixture_close(&fixture);
}

TEST(the_audit_names_a_mispredicted_time) {
    Run *run = finished_run();
    Map *map = fixture_race_map();
    RunPlayer *replay = run_player_create(run, map);
    PredictionLog prediction_log = {0};
    while (replay->steps < run->steps) {
        run_player_step(replay);
        prediction_log_add(&prediction_log, world_state(&replay->world)->step, run->runner,
                           &replay->inputs[run->runner], &replay->events);
    }
    assert_int_equal(prediction_audit_run(&prediction_log, run).step, 0);
    require(prediction_log.splits.count == 3);
    prediction_log.splits.items[1].time_ns++;
    const PredictionAudit audit = prediction_audit_run(&prediction_log, run);
    assert_int_equal(audit.step, prediction_log.splits.items[1].step - run->start.step);
    assert_string_equal(audit.what, "the time at waypoint 2");
    prediction_log_release(&prediction_log);
    free(replay);
    map_destroy(map);
    run_destroy(run);
}

TEST(the_best_ghost_keeps_step_with_the_same_lap_run_again) {
    const RaceFixture fixture = fixture_open(CLEAN_LINK, scratch_path("ghosts"));
    race_client_finish(fixture.runner);
    race_client_restart(fixture.runner);
    assert_int_equal(only_ghost(&fixture)->role, GHOST_BEST);
    assert_int_equal(only_ghost(&fixture)->ghost.tees.count, 0);
    // Up to the speed-up, where it matters how the steps fall.
    for (int32_t tenth = 1; tenth <= 5; tenth++) {
        race_client_run_until(fixture.runner, tenth / 10.0);
        const GhostSlot *best = only_ghost(&fixture);
        require(best->ghost.tees.count == 1);
        assert_int_not_equal(best->ghost.tees.items[0].weapon, WEAPON_NONE);
        assert_near(best->ghost.tees.items[0].position.x,
                    fixture.runner->client->model->tees.items[0].position.x, 1);
    }
    fixture_close(&fixture);
}

TEST(a_ghost_that_diverges_or_is_behind_follows_its_track) {
    Map *map = fixture_race_map();
    Ghost exact = ghost_of(finished_run(), map);
    Run *old_run = run_copy(exact.run);
    old_run->simulation_version++;
    old_run->tunings.values[TUNING_slowdown_start] = 0;
    Ghost old = ghost_of(old_run, map);
    int32_t budget = 210;
    ghost_seek(&exact, 500000000, &budget);
    assert_between(exact.replay->steps, 1, 11);
    const Vec2d hurried = exact.tees.items[0].position;
    budget = 1000;
    ghost_seek(&exact, 500000000, &budget);
    budget = 5000;
    ghost_seek(&old, 500000000, &budget);
    assert_int_equal(exact.replay->steps, 31);
    assert_null(old.replay);
    assert_near(vec2d_distance(old.tees.items[0].position, exact.tees.items[0].position), 0, 8);
    assert_near(vec2d_distance(old.tees.items[0].position, hurried), 0, 0);
    ghost_release(&exact);
    ghost_release(&old);
    map_destroy(map);
}

TEST(ghosts_are_the_recent_the_chosen_and_the_invited_runs) {
    const RaceFixture fixture = fixture_open(CLEAN_LINK, NULL);
    for (int32_t i = 0; i < 3; i++) {
        race_client_run_until(fixture.runner, 1.2);
        race_client_restart(fixture.runner);
    }
    const RunEntries *entries = run_library_runs(fixture.library, fixture.board.map_hash);
    require(entries->count == 3);
    const GhostSet *ghosts = &fixture.racer->ghosts;
    fixture.runner->prefs.recent = 1;
    run_library_choose(fixture.library, fixture.board.map_hash, entries->items[1].id, true);
    assert_true(race_session_command_ghost(fixture.runner->race_session,
                                           run_id_text(entries->items[2].id).text));
    assert_false(race_session_command_ghost(fixture.runner->race_session,
                                            run_id_text(run_id_create()).text));
    race_client_run_until(fixture.runner, 0.5);
    const GhostRole roles[] = {GHOST_RECENT, GHOST_CHOSEN, GHOST_INVITED};
    for (int32_t i = 0; i < COUNT_OF(roles); i++) {
        const GhostSlot *ghost_slot = ghost_set_find(ghosts, entries->items[i].id);
        require(ghost_slot != NULL);
        assert_int_equal(ghost_slot->role, roles[i]);
        assert_int_equal(ghost_slot->ghost.tees.count, 1);
    }
    assert_true(race_session_command_ghost(fixture.runner->race_session, "off"));
    test_network_run(fixture.network, 0.1);
    assert_int_equal(ghosts->slots.count, 2);
    fixture_close(&fixture);
}

TEST(a_team_has_bests_of_its_own_and_its_ghost_brings_the_mate) {
    const RaceFixture fixture = fixture_open(CLEAN_LINK, NULL);
    RaceClient *mate = race_client_create(fixture.network, "Bo", CLEAN_LINK, NULL);
    session_say(fixture.runner->client->session, 0, CHANNEL_ALL, "/open race");
    test_network_run(fixture.network, 0.5);
    session_say(mate->client->session, 0, CHANNEL_ALL, "/stage 1");
    test_network_run(fixture.network, 1);
    assert_int_equal(fixture.timer->board.runners, 2);
    mate->running = true;
    race_client_finish(fixture.runner);
    mate->running = false;
    assert_int_equal(fixture.timer->state, TIMER_VERIFIED);
    assert_int_equal(fixture.timer->time_ns, race_client_racer(mate)->timer.time_ns);
    assert_int_equal(run_library_bests(fixture.library, fixture.board)->attempts, 0);
    race_client_restart(fixture.runner);
    race_client_run_until(fixture.runner, 0.3);
    require(fixture.racer->ghosts.slots.count == 1);
    assert_int_equal(fixture.racer->ghosts.slots.items[0].ghost.tees.count, 2);
    race_client_destroy(mate);
    fixture_close(&fixture);
}

TEST(runs_bests_choices_and_the_map_outlast_the_game) {
    const char *folder = scratch_path("kept");
    const RaceFixture fixture = fixture_open(POOR_LINK, folder);
    race_client_finish(fixture.runner);
    Run *run = newest_run(&fixture);
    run_library_choose(fixture.library, run->map_hash, run->id, true);
    fixture_close(&fixture);

    RunLibrary *library = run_library_open(folder);
    const RunMaps maps = run_library_maps(library);
    require(maps.count == 1);
    const RunEntry *entry = run_library_find(library, maps.items[0].hash, run->id);
    require(entry != NULL);
    assert_true(entry->chosen && entry->finished &&
                leaderboard_keys_equal(entry->board, fixture.board));
    assert_int_equal(entry->time_ns, run_time_ns(run));
    const PersonalBests *bests = run_library_bests(library, fixture.board);
    assert_true(run_ids_equal(bests->best, run->id));
    assert_memory_equal(bests->splits, run->splits, 3 * sizeof(Split));
    assert_int_equal(bests_sum_ns(bests), run_time_ns(run));
    Error error;
    Map *map = NULL;
    run_destroy(load_stored_run(library, run->map_hash, run->id, &map));
    assert_true(map != NULL && run_verify(run, map, &error));
    assert_true(run_library_delete(library, run->map_hash, run->id, &error));
    run_library_close(library);
    library = run_library_open(folder);
    run_library_open_map(library, run->map_hash);
    assert_int_equal(run_library_runs(library, run->map_hash)->count, 0);
    run_library_close(library);
    map_destroy(map);
    free(maps.items);
    run_destroy(run);
}

TEST(only_plain_unfinished_attempts_are_pruned) {
    Run *run = finished_run();
    RunLibrary *library = run_library_open(NULL);
    RunId ids[4]; // finished, edited, chosen and plain
    Error error;
    for (int32_t i = 0; i < COUNT_OF(ids) + KEPT_UNFINISHED; i++) {
        run->id = run_id_create();
        run->date++;
        run->split_count = i == 0 ? 3 : 2;
        run->edited = i == 1;
        assert_true(run_library_save(library, run, NULL, &error));
        run_library_choose(library, run->map_hash, run->id, i == 2);
        if (i < COUNT_OF(ids)) {
            ids[i] = run->id;
        }
    }
    for (int32_t i = 0; i < COUNT_OF(ids); i++) {
        assert_int_equal(run_library_find(library, run->map_hash, ids[i]) != NULL, i < 3);
    }
    assert_int_equal(run_library_runs(library, run->map_hash)->count, KEPT_UNFINISHED + 3);
    run_library_close(library);
    run_destroy(run);
}

TEST(an_imported_run_is_listed_but_is_no_best) {
    Run *run = finished_run();
    Error error;
    assert_true(folder_create(scratch_path("dropped"), &error));
    assert_true(run_save(run, scratch_path("dropped/from a friend.run"), &error));
    RunLibrary *library = run_library_open(scratch_path("dropped"));
    const RunMaps maps = run_library_maps(library);
    assert_int_equal(maps.count, 1);
    Run *loaded = load_stored_run(library, run->map_hash, run->id, NULL);
    assert_non_null(loaded);
    assert_int_equal(run_library_bests(library, run_leaderboard_key(run))->split_count, 0);
    run_library_close(library);
    free(maps.items);
    run_destroy(loaded);
    run_destroy(run);
}

TEST(files_that_cannot_be_read_are_never_written_over) {
    static const char LATER[] = "{\"version\": 999}";
    Run *run = finished_run();
    char own[RUN_FILE_SIZE];
    snprintf(own, sizeof own, "%s.run", run_id_text(run->id).text);
    const char *const names[] = {"bests-1-0.json", "ghosts.json", "index.json", own};
    char paths[COUNT_OF(names)][PATH_SIZE];
    char folder[PATH_SIZE];
    snprintf(folder, sizeof folder, "%s/%016llx", scratch_path("later"),
             (unsigned long long)run->map_hash);
    Error error;
    assert_true(folder_create(folder, &error));
    for (int32_t i = 0; i < COUNT_OF(names); i++) {
        snprintf(paths[i], PATH_SIZE, "%s/%s", folder, names[i]);
        assert_true(file_write(paths[i], LATER, strlen(LATER), &error));
    }
    RunLibrary *library = run_library_open(scratch_path("later"));
    assert_false(run_library_save(library, run, NULL, &error));
    assert_false(run_library_save_attempt(library, run, &error));
    assert_contains(error.text, "is in the way");
    run->id = run_id_create();
    assert_true(run_library_save(library, run, NULL, &error));
    run_library_choose(library, run->map_hash, run->id, true);
    assert_true(
        run_library_note_attempt(library, run_leaderboard_key(run), run->id, run->splits, 3, true));
    assert_int_equal(run_library_bests(library, run_leaderboard_key(run))->attempts, 1);
    run_library_close(library);
    for (int32_t i = 0; i < COUNT_OF(names); i++) {
        Bytes bytes;
        require(file_read(paths[i], 1 << 20, &bytes, &error));
        assert_string_equal((const char *)bytes.data, LATER);
        free(bytes.data);
    }
    run_destroy(run);
}

TEST(the_worker_unpacks_attempts_in_order_and_names_a_bad_one) {
    Run *run = finished_run();
    RunIo *run_io = run_io_create(true);
    run_io_post(run_io, &(RunJob){RUN_JOB_ATTEMPT, .compressed = run_compress(run)});
    run_io_post(run_io, &(RunJob){RUN_JOB_ATTEMPT, .compressed = {NEW_ARRAY(uint8_t, 9), 8}});
    RunJob run_job;
    require(run_io_take(run_io, true, &run_job) && run_job.run != NULL);
    assert_true(run_ids_equal(run_job.run->id, run->id));
    run_destroy(run_job.run);
    assert_true(run_io_take(run_io, true, &run_job));
    assert_true(run_job.run == NULL && run_job.error.text[0] != '\0');
    assert_false(run_io_take(run_io, true, &run_job));
    run_io_destroy(run_io);
    run_destroy(run);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(splits_show_before_the_server_knows_and_are_then_confirmed),
        cmocka_unit_test(the_clock_is_smooth_and_a_teleporter_is_never_shown_as_travel),
        cmocka_unit_test(a_lap_is_compared_with_the_best_and_its_best_segments),
        cmocka_unit_test(the_audit_names_the_step_in_which_a_key_was_lost),
        cmocka_unit_test(a_stall_at_a_waypoint_is_no_disagreement),
        cmocka_unit_test(the_audit_names_a_mispredicted_time),
        cmocka_unit_test(the_best_ghost_keeps_step_with_the_same_lap_run_again),
        cmocka_unit_test(a_ghost_that_diverges_or_is_behind_follows_its_track),
        cmocka_unit_test(ghosts_are_the_recent_the_chosen_and_the_invited_runs),
        cmocka_unit_test(a_team_has_bests_of_its_own_and_its_ghost_brings_the_mate),
        cmocka_unit_test(runs_bests_choices_and_the_map_outlast_the_game),
        cmocka_unit_test(only_plain_unfinished_attempts_are_pruned),
        cmocka_unit_test(an_imported_run_is_listed_but_is_no_best),
        cmocka_unit_test(files_that_cannot_be_read_are_never_written_over),
        cmocka_unit_test(the_worker_unpacks_attempts_in_order_and_names_a_bad_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
