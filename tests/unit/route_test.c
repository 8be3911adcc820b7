// The route editor's model, on recorded runs.
#include "client/model/route/route.h"
#include "shared/base/hash.h"
#include "shared/replay/run/run_file.h"
#include "shared/sim/fields.h"
#include "shared/sim/race.h"
#include "tests/lab/fixtures.h"
#include "tests/lab/random_run.h"
#include "tests/support/check.h"

enum { PATIENCE = 60 * STEPS_PER_SECOND };

// Applies one of the functions of track_edits.h, as an undo of its own.
#define EDIT(route, function, ...)                                                                 \
    do {                                                                                           \
        KeyTracks edited = key_tracks_copy(route_key_tracks(route));                               \
        function(&edited, __VA_ARGS__);                                                            \
        route_change(route, edited);                                                               \
        route_end_undo_step(route);                                                                \
    } while (false)

static Map *course;

static const Run *result(const Route *route) {
    return route_edited(route)->run;
}

static const Press *press(const Route *route, KeyTrack track, int32_t index) {
    require(index < route_key_tracks(route)->presses[track].count);
    return &route_key_tracks(route)->presses[track].items[index];
}

static const Tee *tee_after(Route *route, int32_t steps) {
    return &world_state(&route_seek(route, steps)->world)->tees[route_key_tracks(route)->player];
}

static void assert_same_outcome(const Run *a, const Run *b) {
    assert_int_equal(a->steps, b->steps);
    assert_int_equal(a->split_count, b->split_count);
    assert_memory_equal(a->splits, b->splits, (size_t)a->split_count * sizeof(Split));
    for (int32_t i = 0; i < a->track.count; i++) {
        assert_int_equal(a->track.items[i].x, b->track.items[i].x);
        assert_int_equal(a->track.items[i].y, b->track.items[i].y);
    }
}

static void assert_same_inputs(const Run *a, const Run *b, PlayerId player) {
    const InputChange *other = b->input_log.changes.items;
    const InputChange *const end = other + b->input_log.changes.count;
    for (int32_t i = 0; i < a->input_log.changes.count; i++) {
        const InputChange *change = &a->input_log.changes.items[i];
        while (other < end && other->player != player) {
            other++;
        }
        if (change->player == player) {
            require(other < end && other->step == change->step && other->value == change->value);
            other++;
        }
    }
}

static Run *through_a_file(const Route *route) {
    Error error;
    Run *run = route_export(route, 1234, &error);
    require(run != NULL);
    const Bytes bytes = run_encode(run);
    run_destroy(run);
    run = run_decode((const char *)bytes.data, bytes.size, &error);
    free(bytes.data);
    require(run != NULL);
    return run;
}

// A player who only holds right, from before the start, along a hall with a waypoint.
static Route *open_walk_right(Map **hall, int32_t most_steps) {
    *hall = fixture_hall_map(70);
    (*hall)->spawns.count = 1;
    fixture_add_mark(*hall, 8, 1, 8, 18, (Mark){.kind = MARK_START});
    fixture_add_mark(*hall, 20, 1, 20, 18, (Mark){.kind = MARK_WAYPOINT, .number = 1});
    fixture_add_mark(*hall, 60, 1, 60, 18, (Mark){.kind = MARK_FINISH});
    Run *run = random_run(*hall, 1, 1, 1);
    Tee *tee = &run->start.players.items[0].tee;
    tee->input = (Input){.move = 1};
    tee->hook = (Hook){0};
    run->input_log.changes.count = 0;
    run_recompute(run, *hall, most_steps);
    Route *route = route_open(run, *hall);
    run_destroy(run);
    return route;
}

TEST(saving_without_an_edit_keeps_every_input_and_nanosecond) {
    int32_t finished = 0;
    int32_t taps = 0;
    int32_t held_at_start = 0;
    int32_t choices = 0;
    for (uint32_t seed = 1; seed <= 24; seed++) {
        const int32_t runners = 1 + (int32_t)seed % 2;
        Run *run = random_run(course, runners, seed, seed % 3 == 0 ? 100 : PATIENCE);
        Route *route = route_open(run, course);
        Run *saved = through_a_file(route);
        assert_same_outcome(saved, run);
        for (PlayerId id = 0; id < runners; id++) {
            assert_same_inputs(run, saved, id);
        }
        assert_int_equal(saved->input_log.changes.count, run->input_log.changes.count);
        assert_true(saved->edited && !run_ids_equal(saved->id, run->id));
        assert_false(route_is_unsaved(route));

        finished += run_is_finished(run);
        choices += route_key_tracks(route)->presses[TRACK_WEAPON].count;
        for (KeyTrack track = TRACK_JUMP; track <= TRACK_FIRE; track++) {
            for (int32_t i = 0; i < route_key_tracks(route)->presses[track].count; i++) {
                taps += press(route, track, i)->brief;
                held_at_start += press(route, track, i)->count == 0;
            }
        }
        run_destroy(saved);
        route_close(route);
        run_destroy(run);
    }
    assert_between(finished, 8, 16);
    assert_true(taps > 0 && held_at_start > 0 && choices > 0);
}

TEST(an_added_jump_acts_in_its_step_and_can_be_moved_and_deleted) {
    Map *hall = NULL;
    Route *route = open_walk_right(&hall, PATIENCE);
    EDIT(route, key_tracks_add, TRACK_JUMP, (Press){.start = 100, .end = 104});
    assert_int_equal(tee_after(route, 100)->velocity.y, 0);
    assert_true(tee_after(route, 101)->velocity.y < 0);

    EDIT(route, key_tracks_move, (PressId){TRACK_JUMP, 0}, 110);
    assert_int_equal(tee_after(route, 110)->velocity.y, 0);
    assert_true(tee_after(route, 111)->velocity.y < 0);

    EDIT(route, key_tracks_delete, (PressId){TRACK_JUMP, 0});
    assert_false(route_is_edited(route));
    assert_same_outcome(result(route), route_original(route)->run);
    route_close(route);
    map_destroy(hall);
}

TEST(a_moved_hook_keeps_its_aim_and_a_turned_shot_keeps_it_while_held) {
    Map *hall = NULL;
    Route *route = open_walk_right(&hall, PATIENCE);
    EDIT(route, key_tracks_add, TRACK_HOOK, (Press){.start = 50, .end = 55, .aim = 7000});
    EDIT(route, key_tracks_move, (PressId){TRACK_HOOK, 0}, 60);
    assert_int_equal(tee_after(route, 60)->hook.state, HOOK_IDLE);
    assert_int_equal(tee_after(route, 61)->hook.angle, 7000);
    assert_int_equal(tee_after(route, 62)->input.aim, 0);

    EDIT(route, key_tracks_add, TRACK_FIRE, (Press){.start = 60, .end = 70});
    EDIT(route, key_tracks_aim, (PressId){TRACK_FIRE, 0}, -100);
    assert_int_equal(tee_after(route, 61)->hook.angle, TURN - 100);
    assert_int_equal(tee_after(route, 70)->input.aim, TURN - 100);
    assert_int_equal(tee_after(route, 71)->input.aim, 0);
    route_close(route);
    map_destroy(hall);
}

TEST(a_pause_shows_in_later_splits_and_the_route_runs_on_to_the_finish) {
    Map *hall = NULL;
    Route *route = open_walk_right(&hall, PATIENCE);
    EDIT(route, key_tracks_cut, (PressId){TRACK_RIGHT, 0}, 100);
    EDIT(route, key_tracks_set_start, (PressId){TRACK_RIGHT, 1}, 160);
    SplitPair pairs[MAX_SPLITS];
    require(route_splits(route, pairs) == 2);
    assert_int_equal(pairs[0].time_ns, pairs[0].original_ns);
    assert_near(pairs[1].time_ns - pairs[1].original_ns, steps_to_ns(61), steps_to_ns(6));
    assert_true(result(route)->steps > route_original(route)->run->steps);

    Run *saved = through_a_file(route);
    Error error;
    assert_false(run_verify(saved, hall, &error));
    saved->edited = false;
    assert_true(run_verify(saved, hall, &error));
    run_destroy(saved);

    EDIT(route, key_tracks_delete, (PressId){TRACK_RIGHT, 1});
    route_splits(route, pairs);
    assert_true(pairs[1].time_ns < 0 && pairs[1].original_ns > 0);
    route_close(route);
    map_destroy(hall);
}

TEST(an_attempt_that_was_given_up_can_be_finished) {
    Map *hall = NULL;
    Route *route = open_walk_right(&hall, 30);
    assert_int_equal(result(route)->steps, 30);
    EDIT(route, key_tracks_add, TRACK_JUMP, (Press){.start = 90, .end = 91});
    assert_true(run_is_finished(result(route)));
    route_close(route);
    map_destroy(hall);
}

TEST(later_keys_move_along_as_far_as_every_track_allows) {
    KeyTracks tracks = {0};
    key_tracks_add(&tracks, TRACK_RIGHT, (Press){.start = 0, .end = 40});
    key_tracks_add(&tracks, TRACK_JUMP, (Press){.start = 30, .end = 32});
    key_tracks_add(&tracks, TRACK_HOOK, (Press){.start = 10, .end = 28});
    key_tracks_add(&tracks, TRACK_HOOK, (Press){.start = 35, .end = 50});
    key_tracks_move_with_later(&tracks, (PressId){TRACK_JUMP, 0}, 5);
    assert_int_equal(tracks.presses[TRACK_JUMP].items[0].start, 23);
    assert_int_equal(tracks.presses[TRACK_HOOK].items[0].start, 10);
    assert_int_equal(tracks.presses[TRACK_HOOK].items[1].start, 28);
    assert_int_equal(tracks.presses[TRACK_RIGHT].items[0].start, 0);
    assert_int_equal(tracks.presses[TRACK_RIGHT].items[0].end, 33);
    key_tracks_release(&tracks);
}

static void edit_at_random(Route *route, Random *random) {
    const KeyTrack track = (KeyTrack)random_int(random, 0, TRACK_COUNT - 1);
    const int32_t count = route_key_tracks(route)->presses[track].count;
    const int32_t step = random_int(random, -20, route_span(route));
    const int32_t kind = count > 0 ? random_int(random, 0, 6) : 0;
    const PressId id = {track, random_int(random, 0, MAX(count - 1, 0))};
    static void (*const RESHAPES[])(KeyTracks *, PressId, int32_t) = {
        key_tracks_move, key_tracks_move_with_later, key_tracks_set_start, key_tracks_set_end};
    if (kind == 0) {
        EDIT(route, key_tracks_add, track, (Press){step, step + 9, step, .weapon = WEAPON_HAMMER});
    } else if (kind == 1) {
        EDIT(route, key_tracks_delete, id);
    } else if (kind == 2) {
        EDIT(route, key_tracks_cut, id, press(route, track, id.index)->start + 3);
    } else {
        EDIT(route, RESHAPES[kind - 3], id, step);
    }
}

static void assert_in_order(const KeyTracks *tracks) {
    for (const Presses *track = tracks->presses; track < tracks->presses + TRACK_COUNT; track++) {
        for (int32_t i = 0; i < track->count; i++) {
            assert_between(track->items[i].start, i > 0 ? track->items[i - 1].end : 0,
                           track->items[i].end - 1);
        }
    }
}

TEST(any_edits_are_saved_as_shown_and_can_be_undone_and_redone) {
    for (uint32_t seed = 1; seed <= 4; seed++) {
        Random random = {.seed = seed};
        Run *run = random_run(course, 2, seed, 10 * STEPS_PER_SECOND);
        Route *route = route_open(run, course);
        for (int32_t i = 0; i < 40; i++) {
            route_select_player(route, random_int(&random, 0, 1));
            edit_at_random(route, &random);
            assert_in_order(route_key_tracks(route));
        }
        Run *saved = through_a_file(route);
        Route *reopened = route_open(saved, course);
        assert_same_outcome(result(reopened), result(route));
        route_begin_save(route, (RouteSave){0});
        route_end_save(route, false);
        assert_int_equal(route_is_unsaved(route), route_is_edited(route));
        route_end_save(route, true);
        assert_false(route_is_unsaved(route));

        route_undo(route);
        assert_true(route_is_unsaved(route));
        while (route_can_undo(route)) {
            route_undo(route);
        }
        assert_same_outcome(result(route), run);
        while (route_can_redo(route)) {
            route_redo(route);
        }
        assert_same_outcome(result(route), saved);
        route_close(reopened);
        route_close(route);
        run_destroy(saved);
        run_destroy(run);
    }
}

TEST(a_drag_is_one_undo_and_a_new_edit_ends_redo) {
    Map *hall = NULL;
    Route *route = open_walk_right(&hall, PATIENCE);
    EDIT(route, key_tracks_add, TRACK_JUMP, (Press){.start = 100, .end = 104});
    for (int32_t step = 101; step < 110; step++) {
        KeyTracks tracks = key_tracks_copy(route_key_tracks(route));
        key_tracks_move(&tracks, (PressId){TRACK_JUMP, 0}, step);
        assert_true(route_change(route, tracks));
    }
    route_undo(route);
    assert_int_equal(press(route, TRACK_JUMP, 0)->start, 100);
    EDIT(route, key_tracks_set_end, (PressId){TRACK_JUMP, 0}, 120);
    assert_false(route_can_redo(route));
    route_close(route);
    map_destroy(hall);
}

TEST(editing_one_of_a_team_leaves_the_other_s_inputs) {
    Run *run = random_run(course, 2, 3, PATIENCE);
    Route *route = route_open(run, course);
    assert_int_equal(route_team(route)->count, 2);
    route_select_player(route, 1);
    EDIT(route, key_tracks_delete, (PressId){TRACK_JUMP, 1});
    assert_true(route_is_edited(route));
    assert_same_inputs(run, result(route), 0);
    route_close(route);
    run_destroy(run);
}

TEST(seeking_in_any_order_shows_the_states_of_a_straight_replay) {
    Map *hall = fixture_hall_map(400);
    hall->spawns.count = 1;
    fixture_add_mark(hall, 8, 1, 8, 18, (Mark){.kind = MARK_START});
    fixture_add_mark(hall, 398, 1, 398, 18, (Mark){.kind = MARK_FINISH});
    Run *run = random_run(hall, 3, 5, 30 * STEPS_PER_SECOND);
    Route *route = route_open(run, hall);
    require(route_team(route)->count == 3);
    RunPlayer *straight = run_player_create(run, hall);
    Random random = {.seed = 5};
    for (int32_t step = 0; step <= run->steps; step++, run_player_step(straight)) {
        const State *expected = world_state(&straight->world);
        const Vec at = path_point(&route_edited(route)->paths[2], step).at;
        assert_memory_equal(&at, &expected->tees[2].position, sizeof at);
        if (step % 60 == 0 || step % 60 == 37) {
            route_seek(route, random_int(&random, 0, run->steps));
            const State *state = world_state(&route_seek(route, step)->world);
            assert_int_equal(state_hash(state, hall), state_hash(expected, hall));
        }
    }
    free(straight);
    route_close(route);
    run_destroy(run);
    map_destroy(hall);
}

static void assert_only_shown(const Run *run, const Map *map, const char *reason) {
    Route *route = route_open(run, map);
    require(route_why_read_only(route) != NULL);
    assert_contains(route_why_read_only(route), reason);
    const Path *path = &route_edited(route)->paths[run->runner];
    assert_int_equal(path->count, run->steps + 1);
    assert_int_equal(path_point(path, 5 * TRACK_STRIDE).at.x, run->track.items[5].x * UNIT);
    EDIT(route, key_tracks_delete, (PressId){TRACK_RIGHT, 0});
    assert_false(route_is_edited(route));
    Error error;
    assert_null(route_export(route, 0, &error));
    route_close(route);
}

TEST(a_run_that_cannot_be_replayed_shows_its_track_and_says_why) {
    Run *run = random_run(course, 1, 2, PATIENCE);
    Map *other = fixture_arena_map();
    assert_only_shown(run, NULL, "not on this computer");
    assert_only_shown(run, other, "another version of the map");
    run->simulation_version++;
    run->tunings.values[TUNING_ground_speed] /= 2;
    assert_only_shown(run, course, "of the physics");
    map_destroy(other);
    run_destroy(run);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(saving_without_an_edit_keeps_every_input_and_nanosecond),
        cmocka_unit_test(an_added_jump_acts_in_its_step_and_can_be_moved_and_deleted),
        cmocka_unit_test(a_moved_hook_keeps_its_aim_and_a_turned_shot_keeps_it_while_held),
        cmocka_unit_test(a_pause_shows_in_later_splits_and_the_route_runs_on_to_the_finish),
        cmocka_unit_test(an_attempt_that_was_given_up_can_be_finished),
        cmocka_unit_test(later_keys_move_along_as_far_as_every_track_allows),
        cmocka_unit_test(any_edits_are_saved_as_shown_and_can_be_undone_and_redone),
        cmocka_unit_test(a_drag_is_one_undo_and_a_new_edit_ends_redo),
        cmocka_unit_test(editing_one_of_a_team_leaves_the_other_s_inputs),
        cmocka_unit_test(seeking_in_any_order_shows_the_states_of_a_straight_replay),
        cmocka_unit_test(a_run_that_cannot_be_replayed_shows_its_track_and_says_why),
    };
    course = fixture_race_map();
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    map_destroy(course);
    return failures;
}
