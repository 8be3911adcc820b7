// The client's side of a race, against a real server: splits, ghosts, the audit and the logbook.
#include "lab/runner.h"
#include "race/porter.h"
#include "replay/run_file.h"
#include "support/check.h"
#include "support/process.h"

#include <stdio.h>
#include <string.h>

#define FAR_LINK ((LinkQuality){0.15, 0, 0})

typedef struct {
    Party *party;
    Logbook *logbook;
    Runner *runner;
    const Racer *racer;
    const Stopwatch *watch;
    Board board;
} Meet;

static Meet meet_on(LinkQuality quality, const char *folder) {
    Meet meet = {ground_party(ground_course(), "race", 0, NULL), .logbook = logbook_open(folder)};
    meet.runner = runner_invite(meet.party, "Ada", quality, meet.logbook);
    meet.racer = runner_racer(meet.runner);
    meet.watch = &meet.racer->watch;
    meet.board = meet.watch->board;
    return meet;
}

static void meet_end(const Meet *meet) {
    runner_destroy(meet->runner);
    logbook_close(meet->logbook);
    party_destroy(meet->party);
}

static void dawdle(const Meet *meet, Seconds duration) {
    meet->runner->running = false;
    party_run(meet->party, duration);
}

static Run *newest_run(const Meet *meet) {
    const LogEntries *entries = logbook_runs(meet->logbook, meet->board.map_hash);
    require(entries->count > 0);
    Error error;
    Run *run = logbook_load(meet->logbook, meet->board.map_hash, entries->items[0].id, &error);
    require(run != NULL);
    return run;
}

static Run *finished_run(void) {
    const Meet meet = meet_on(CLEAN_LINK, NULL);
    runner_finish(meet.runner);
    Run *run = newest_run(&meet);
    meet_end(&meet);
    return run;
}

TEST(splits_show_before_the_server_knows_and_are_then_confirmed) {
    const Meet meet = meet_on(FAR_LINK, NULL);
    assert_int_equal(stopwatch_rows(meet.watch).count, 3);
    meet.runner->fidgeting = true;
    runner_run_until(meet.runner, 600);
    const Stopwatch foreseen = *meet.watch;
    assert_int_equal(foreseen.state, WATCH_FINISHED);
    assert_int_equal(foreseen.split_count, 3);
    assert_int_equal(foreseen.confirmed, 2);
    party_run(meet.party, 2);
    assert_int_equal(meet.watch->state, WATCH_VERIFIED);
    assert_true(stopwatch_is_best(meet.watch));
    Run *run = newest_run(&meet);
    assert_int_equal(foreseen.time_ns, run_time_ns(run));
    assert_memory_equal(meet.watch->splits, run->splits, 3 * sizeof(Split));
    assert_true(meet.racer->audit.made);
    assert_int_equal(meet.racer->audit.step, 0);
    run_destroy(run);
    meet_end(&meet);
}

TEST(the_clock_is_smooth_and_a_teleporter_is_never_shown_as_travel) {
    const Meet meet = meet_on(CLEAN_LINK, NULL);
    meet.runner->guest->frames_per_second = 240;
    runner_run_until(meet.runner, 0.1);
    int32_t leaps = 0;
    for (double x = 0; meet.watch->state == WATCH_RUNNING;) {
        const int64_t before = meet.watch->time_ns;
        party_run(meet.party, 1.0 / 120);
        if (meet.watch->state == WATCH_RUNNING) {
            assert_between(meet.watch->time_ns - before, 3e6, 14e6);
        }
        const double last = x;
        x = meet.runner->guest->model->tees.items[0].position.x / TILE_SIZE;
        assert_false(x > 41 && x < 48);
        leaps += last < 41 && x >= 48;
    }
    assert_int_equal(leaps, 1);
    meet_end(&meet);
}

TEST(a_lap_is_compared_with_the_best_and_its_best_segments) {
    const Meet meet = meet_on(CLEAN_LINK, NULL);
    runner_run_until(meet.runner, 0.1);
    dawdle(&meet, 1);
    runner_finish(meet.runner);
    const int64_t first_ns = meet.watch->time_ns;
    runner_restart(meet.runner);

    runner_run_until(meet.runner, 1);
    dawdle(&meet, 4);
    SplitRows rows = stopwatch_rows(meet.watch);
    assert_int_equal(rows.items[0].pace, PACE_GOLD);
    assert_between(rows.items[0].delta_ns, -1.2e9, -0.8e9);
    assert_true(rows.items[1].next && rows.items[1].compared);
    assert_int_equal(rows.items[1].pace, PACE_BEHIND);
    assert_false(rows.items[2].compared);
    const int64_t gained_ns = rows.items[0].delta_ns;
    runner_finish(meet.runner);
    rows = stopwatch_rows(meet.watch);
    assert_int_equal(rows.items[2].delta_ns, meet.watch->time_ns - first_ns);
    assert_false(stopwatch_is_best(meet.watch));
    const Bests *bests = logbook_bests(meet.logbook, meet.board);
    assert_int_equal(bests->attempts, 2);
    assert_int_equal(bests_split(bests, FINISH_LINE)->time_ns, first_ns);
    assert_between(bests_sum_ns(bests), (double)first_ns - 1.5e9, first_ns + gained_ns);
    meet_end(&meet);
}

TEST(the_audit_names_the_step_in_which_a_key_was_lost) {
    const Meet meet = meet_on(FAR_LINK, NULL);
    Guest *guest = meet.runner->guest;
    runner_run_until(meet.runner, 0.5);
    guest->quality.loss = 1;
    party_run(meet.party, 0.1);
    const int64_t pressed = meet.watch->time_ns / STEP_NS + 1;
    controls_set(guest_controls(guest), CONTROL_JUMP, true);
    party_run(meet.party, 0.2);
    guest->quality.loss = 0;
    runner_finish(meet.runner);
    party_run(meet.party, 8);
    assert_between(meet.racer->audit.step, pressed, pressed + 2);
    assert_string_equal(meet.racer->audit.what, "jump");
    meet_end(&meet);
}

TEST(a_stall_at_a_waypoint_is_no_disagreement) {
    const Meet meet = meet_on(CLEAN_LINK, NULL);
    runner_run_until(meet.runner, 0.25);
    meet.runner->guest->next_frame += 0.4;
    runner_finish(meet.runner);
    assert_int_equal(meet.watch->split_count, 3);
    assert_true(meet.racer->audit.made);
    assert_int_equal(meet.racer->audit.step, 0);
    meet_end(&meet);
}

TEST(the_audit_names_a_time_that_was_foreseen_wrongly) {
    Run *run = finished_run();
    Map *map = ground_course();
    Replay *replay = replay_create(run, map);
    Foresight foresight = {0};
    while (replay->steps < run->steps) {
        replay_step(replay);
        foresight_note(&foresight, world_state(&replay->world)->step, run->runner,
                       &replay->inputs[run->runner], &replay->events);
    }
    assert_int_equal(audit_run(&foresight, run).step, 0);
    require(foresight.splits.count == 3);
    foresight.splits.items[1].time_ns++;
    const Audit audit = audit_run(&foresight, run);
    assert_int_equal(audit.step, foresight.splits.items[1].step - run->start.step);
    assert_string_equal(audit.what, "the time at waypoint 2");
    foresight_release(&foresight);
    free(replay);
    map_destroy(map);
    run_destroy(run);
}

TEST(the_best_ghost_keeps_step_with_the_same_lap_run_again) {
    const Meet meet = meet_on(CLEAN_LINK, scratch_path("ghosts"));
    runner_finish(meet.runner);
    runner_restart(meet.runner);
    require(meet.racer->troupe.rivals.count == 1);
    const Rival *best = meet.racer->troupe.rivals.items;
    assert_int_equal(best->role, GHOST_BEST);
    assert_int_equal(best->ghost.tees.count, 0);
    // Up to the speed-up, where it matters how the steps fall.
    for (int32_t tenth = 1; tenth <= 5; tenth++) {
        runner_run_until(meet.runner, tenth / 10.0);
        require(best->ghost.tees.count == 1);
        assert_int_not_equal(best->ghost.tees.items[0].weapon, WEAPON_NONE);
        assert_near(best->ghost.tees.items[0].position.x,
                    meet.runner->guest->model->tees.items[0].position.x, 1);
    }
    meet_end(&meet);
}

TEST(a_ghost_that_goes_otherwise_or_is_behind_follows_its_track) {
    Map *map = ground_course();
    Ghost exact = ghost_of(finished_run(), map);
    Run *old_run = run_copy(exact.run);
    old_run->simulation++;
    old_run->tunings.values[TUNING_slowdown_start] = 0;
    Ghost old = ghost_of(old_run, map);
    int32_t budget = 210;
    ghost_seek(&exact, 500000000, &budget);
    assert_between(exact.replay->steps, 1, 11);
    const Place hurried = exact.tees.items[0].position;
    budget = 1000;
    ghost_seek(&exact, 500000000, &budget);
    budget = 5000;
    ghost_seek(&old, 500000000, &budget);
    assert_int_equal(exact.replay->steps, 31);
    assert_null(old.replay);
    assert_near(place_distance(old.tees.items[0].position, exact.tees.items[0].position), 0, 8);
    assert_near(place_distance(old.tees.items[0].position, hurried), 0, 0);
    ghost_release(&exact);
    ghost_release(&old);
    map_destroy(map);
}

TEST(ghosts_are_the_last_attempts_the_chosen_and_the_called) {
    const Meet meet = meet_on(CLEAN_LINK, NULL);
    for (int32_t i = 0; i < 3; i++) {
        runner_run_until(meet.runner, 1.2);
        runner_restart(meet.runner);
    }
    const LogEntries *entries = logbook_runs(meet.logbook, meet.board.map_hash);
    require(entries->count == 3);
    const Troupe *troupe = &meet.racer->troupe;
    meet.runner->prefs.recent = 1;
    logbook_choose(meet.logbook, meet.board.map_hash, entries->items[1].id, true);
    assert_true(racing_command_ghost(meet.runner->racing, run_id_text(entries->items[2].id).text));
    assert_false(racing_command_ghost(meet.runner->racing, run_id_text(run_id_create()).text));
    runner_run_until(meet.runner, 0.5);
    const GhostRole roles[] = {GHOST_RECENT, GHOST_CHOSEN, GHOST_INVITED};
    for (int32_t i = 0; i < COUNT_OF(roles); i++) {
        const Rival *rival = troupe_find(troupe, entries->items[i].id);
        require(rival != NULL);
        assert_int_equal(rival->role, roles[i]);
        assert_int_equal(rival->ghost.tees.count, 1);
    }
    assert_true(racing_command_ghost(meet.runner->racing, "off"));
    party_run(meet.party, 0.1);
    assert_int_equal(troupe->rivals.count, 2);
    meet_end(&meet);
}

TEST(a_team_has_bests_of_its_own_and_its_ghost_brings_the_mate) {
    const Meet meet = meet_on(CLEAN_LINK, NULL);
    Runner *mate = runner_invite(meet.party, "Bo", CLEAN_LINK, NULL);
    session_say(meet.runner->guest->session, 0, CHANNEL_ALL, "/open race");
    party_run(meet.party, 0.5);
    session_say(mate->guest->session, 0, CHANNEL_ALL, "/stage 1");
    party_run(meet.party, 1);
    assert_int_equal(meet.watch->board.runners, 2);
    mate->running = true;
    runner_finish(meet.runner);
    mate->running = false;
    assert_int_equal(meet.watch->state, WATCH_VERIFIED);
    assert_int_equal(meet.watch->time_ns, runner_racer(mate)->watch.time_ns);
    assert_int_equal(logbook_bests(meet.logbook, meet.board)->attempts, 0);
    runner_restart(meet.runner);
    runner_run_until(meet.runner, 0.3);
    require(meet.racer->troupe.rivals.count == 1);
    assert_int_equal(meet.racer->troupe.rivals.items[0].ghost.tees.count, 2);
    runner_destroy(mate);
    meet_end(&meet);
}

TEST(runs_bests_choices_and_the_map_outlast_the_game) {
    const char *folder = scratch_path("kept");
    const Meet meet = meet_on(POOR_LINK, folder);
    runner_finish(meet.runner);
    Run *run = newest_run(&meet);
    logbook_choose(meet.logbook, run->map_hash, run->id, true);
    meet_end(&meet);

    Logbook *logbook = logbook_open(folder);
    const LoggedMaps maps = logbook_maps(logbook);
    require(maps.count == 1);
    const LogEntry *entry = logbook_find(logbook, maps.items[0].hash, run->id);
    require(entry != NULL);
    assert_true(entry->chosen && entry->finished && boards_equal(entry->board, meet.board));
    assert_int_equal(entry->time_ns, run_time_ns(run));
    const Bests *bests = logbook_bests(logbook, meet.board);
    assert_true(run_ids_equal(bests->best, run->id));
    assert_memory_equal(bests->splits, run->splits, 3 * sizeof(Split));
    assert_int_equal(bests_sum_ns(bests), run_time_ns(run));
    Error error;
    Map *map = logbook_load_map(logbook, run, &error);
    assert_true(map != NULL && run_verify(run, map, &error));
    assert_true(logbook_delete(logbook, run->map_hash, run->id, &error));
    logbook_close(logbook);
    logbook = logbook_open(folder);
    assert_int_equal(logbook_runs(logbook, run->map_hash)->count, 0);
    logbook_close(logbook);
    map_destroy(map);
    free(maps.items);
    run_destroy(run);
}

TEST(only_plain_unfinished_attempts_are_pruned) {
    Run *run = finished_run();
    Logbook *logbook = logbook_open(NULL);
    RunId ids[4]; // finished, edited, chosen and plain
    Error error;
    for (int32_t i = 0; i < COUNT_OF(ids) + KEPT_UNFINISHED; i++) {
        run->id = run_id_create();
        run->date++;
        run->split_count = i == 0 ? 3 : 2;
        run->edited = i == 1;
        assert_true(logbook_save(logbook, run, NULL, &error));
        logbook_choose(logbook, run->map_hash, run->id, i == 2);
        if (i < COUNT_OF(ids)) {
            ids[i] = run->id;
        }
    }
    for (int32_t i = 0; i < COUNT_OF(ids); i++) {
        assert_int_equal(logbook_find(logbook, run->map_hash, ids[i]) != NULL, i < 3);
    }
    assert_int_equal(logbook_runs(logbook, run->map_hash)->count, KEPT_UNFINISHED + 3);
    logbook_close(logbook);
    run_destroy(run);
}

TEST(a_dropped_run_is_listed_but_is_no_best) {
    Run *run = finished_run();
    Error error;
    assert_true(folder_create(scratch_path("dropped"), &error));
    assert_true(run_save(run, scratch_path("dropped/from a friend.run"), &error));
    Logbook *logbook = logbook_open(scratch_path("dropped"));
    const LoggedMaps maps = logbook_maps(logbook);
    assert_int_equal(maps.count, 1);
    Run *loaded = logbook_load(logbook, run->map_hash, run->id, &error);
    assert_non_null(loaded);
    assert_int_equal(logbook_bests(logbook, run_board(run))->split_count, 0);
    logbook_close(logbook);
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
    Logbook *logbook = logbook_open(scratch_path("later"));
    assert_false(logbook_save(logbook, run, NULL, &error));
    assert_false(logbook_save_attempt(logbook, run, &error));
    assert_contains(error.text, "is in the way");
    run->id = run_id_create();
    assert_true(logbook_save(logbook, run, NULL, &error));
    logbook_choose(logbook, run->map_hash, run->id, true);
    assert_true(logbook_note_attempt(logbook, run_board(run), run->id, run->splits, 3, true));
    assert_int_equal(logbook_bests(logbook, run_board(run))->attempts, 1);
    logbook_close(logbook);
    for (int32_t i = 0; i < COUNT_OF(names); i++) {
        Bytes bytes;
        require(file_read(paths[i], 1 << 20, &bytes, &error));
        assert_string_equal((const char *)bytes.data, LATER);
        free(bytes.data);
    }
    run_destroy(run);
}

TEST(the_porter_thread_unpacks_attempts_in_order_and_names_a_bad_one) {
    Run *run = finished_run();
    Porter *porter = porter_create(true);
    porter_send(porter, &(Chore){CHORE_ATTEMPT, .parcel = run_compress(run)});
    porter_send(porter, &(Chore){CHORE_ATTEMPT, .parcel = {NEW_ARRAY(uint8_t, 9), 8}});
    Chore chore;
    require(porter_take(porter, true, &chore) && chore.run != NULL);
    assert_true(run_ids_equal(chore.run->id, run->id));
    run_destroy(chore.run);
    assert_true(porter_take(porter, true, &chore));
    assert_true(chore.run == NULL && chore.error.text[0] != '\0');
    assert_false(porter_take(porter, true, &chore));
    porter_destroy(porter);
    run_destroy(run);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(splits_show_before_the_server_knows_and_are_then_confirmed),
        cmocka_unit_test(the_clock_is_smooth_and_a_teleporter_is_never_shown_as_travel),
        cmocka_unit_test(a_lap_is_compared_with_the_best_and_its_best_segments),
        cmocka_unit_test(the_audit_names_the_step_in_which_a_key_was_lost),
        cmocka_unit_test(a_stall_at_a_waypoint_is_no_disagreement),
        cmocka_unit_test(the_audit_names_a_time_that_was_foreseen_wrongly),
        cmocka_unit_test(the_best_ghost_keeps_step_with_the_same_lap_run_again),
        cmocka_unit_test(a_ghost_that_goes_otherwise_or_is_behind_follows_its_track),
        cmocka_unit_test(ghosts_are_the_last_attempts_the_chosen_and_the_called),
        cmocka_unit_test(a_team_has_bests_of_its_own_and_its_ghost_brings_the_mate),
        cmocka_unit_test(runs_bests_choices_and_the_map_outlast_the_game),
        cmocka_unit_test(only_plain_unfinished_attempts_are_pruned),
        cmocka_unit_test(a_dropped_run_is_listed_but_is_no_best),
        cmocka_unit_test(files_that_cannot_be_read_are_never_written_over),
        cmocka_unit_test(the_porter_thread_unpacks_attempts_in_order_and_names_a_bad_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
