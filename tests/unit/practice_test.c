// The rules of practice: saved spots, rescue, zoom, and that none of it reaches a real lap.
#include "shared/replay/run/run_player.h"
#include "shared/sim/abilities.h"
#include "shared/sim/mode.h"
#include "shared/sim/practice.h"
#include "shared/sim/race.h"
#include "shared/sim/view_range.h"
#include "tests/support/scene.h"

enum { COLUMN = START / TILE_SIZE, ROW = FLOOR_ROW - 1 };

typedef struct {
    Sandbox *scene;
    PracticeMemory memory;
    LIST(Run *) runs; // as they ended
} Course;

static void on_start(void *context, Run *run) {
    (void)context;
    (void)run;
}

static void on_split(void *context, const Run *run, const Split *split) {
    (void)context;
    (void)run;
    (void)split;
}

static void on_end(void *context, Run *run, bool too_long) {
    assert_false(too_long);
    *LIST_ADD(((Course *)context)->runs) = run;
}

static void line(const Course *course, int32_t offset, Mark mark) {
    fixture_add_mark(course->scene->map, COLUMN + offset, ROW - 15, COLUMN + offset, ROW, mark);
}

// A lap to the right takes about two seconds. On the way are a switch and an ability.
static Course *course_open(void) {
    Course *course = NEW(Course);
    course->scene = scene_field("race", NULL);
    line(course, 4, (Mark){.kind = MARK_START});
    line(course, 10, (Mark){.kind = MARK_WAYPOINT, .number = 1});
    line(course, 22, (Mark){.kind = MARK_SWITCH_OFF, .number = 1});
    line(course, 24, (Mark){.kind = MARK_ENDLESS_HOOK});
    line(course, 36, (Mark){.kind = MARK_FINISH});
    const Tunings tunings = fixture_tunings(NULL);
    course->scene->recorder =
        run_recorder_create(&course->scene->world, &tunings,
                            (RunRecorderCallbacks){on_start, on_split, on_end, course});
    return course;
}

static void course_close(Course *course) {
    run_recorder_destroy(course->scene->recorder);
    for (int32_t i = 0; i < course->runs.count; i++) {
        run_destroy(course->runs.items[i]);
    }
    free(course->runs.items);
    sandbox_destroy(course->scene);
    free(course);
}

static void play(Course *course, Seconds duration) {
    for (int32_t step = 0; step < duration * STEPS_PER_SECOND; step++) {
        sandbox_step(course->scene);
        practice_track_ground(&course->memory, &course->scene->world);
    }
}

static PlayerId add_runner(const Course *course, double offset) {
    const PlayerId id = sandbox_place(course->scene, START + offset, STAND);
    course->scene->inputs[id].move = 1;
    return id;
}

static Tee *tee_of(const Course *course, PlayerId id) {
    return sandbox_tee(course->scene, id);
}

static const State *state_of(const Course *course) {
    return sandbox_state(course->scene);
}

static void command(const Course *course, CommandKind kind, PlayerId id, int32_t value) {
    assert_int_equal(sandbox_apply(course->scene, (Command){kind, id, value}), COMMAND_DONE);
}

static CommandResult save(Course *course, PlayerId id) {
    return practice_save_spot(&course->memory, &course->scene->world, id, NOBODY,
                              &course->scene->events);
}

static CommandResult load(Course *course, PlayerId id) {
    return practice_return_to_spot(&course->memory, &course->scene->world, id);
}

static CommandResult rescue(Course *course, PlayerId id) {
    return practice_rescue(&course->memory, &course->scene->world, id);
}

static int32_t finished_runs(const Course *course) {
    int32_t count = 0;
    for (int32_t i = 0; i < course->runs.count; i++) {
        count += run_is_finished(course->runs.items[i]);
    }
    return count;
}

static bool own_switch_is_on(const Course *course, PlayerId id) {
    return switch_is_on(state_of(course), state_of(course)->players[id].stage, 1);
}

static void form_team(Course *course, PlayerId first, PlayerId second) {
    command(course, COMMAND_OPEN_STAGE, first, scene_stage(course->scene, MAIN_STAGE)->mode);
    command(course, COMMAND_ENTER_STAGE, second, 1);
    play(course, 0.05);
    scene_move(course->scene, first, START, STAND);
    scene_move(course->scene, second, START - 100, STAND);
}

TEST(saving_a_spot_leaves_a_lap_real) {
    Course *course = course_open();
    const PlayerId id = add_runner(course, 0);
    play(course, 1);
    assert_int_equal(save(course, id), COMMAND_DONE);
    assert_int_equal(load(course, id), REFUSED_NOT_PRACTISING);
    assert_int_equal(rescue(course, id), REFUSED_NOT_PRACTISING);
    play(course, 2);
    assert_int_equal(finished_runs(course), 1);
    course_close(course);
}

TEST(a_spot_brings_back_the_tee_its_clock_and_the_switches_and_plays_on_the_same) {
    Course *course = course_open();
    const PlayerId id = add_runner(course, 0);
    scene_arm(course->scene, id, WEAPON_GRENADE);
    play(course, 1);
    const Tee saved = *tee_of(course, id);
    save(course, id);
    const int64_t real_ns = scene_await(course->scene, EVENT_FINISH, 3).lap_ns;
    scene_arm(course->scene, id, WEAPON_LASER);
    assert_true(tee_has_ability(tee_of(course, id), ABILITY_ENDLESS_HOOK));

    command(course, COMMAND_START_PRACTICE, id, 0);
    assert_false(own_switch_is_on(course, id));
    assert_int_equal(load(course, id), COMMAND_DONE);
    const Tee *tee = tee_of(course, id);
    assert_true(vec_equal(tee->position, saved.position) &&
                vec_equal(tee->velocity, saved.velocity));
    assert_int_equal(tee->arms.owned, saved.arms.owned);
    assert_int_equal(tee->abilities.flags, saved.abilities.flags);
    assert_int_equal(tee->lap.passed, 1);
    assert_true(own_switch_is_on(course, id));
    assert_false(switch_is_on(state_of(course), MAIN_STAGE, 1));
    assert_int_equal(scene_await(course->scene, EVENT_FINISH, 3).lap_ns, real_ns);
    assert_int_equal(finished_runs(course), 1);
    course_close(course);
}

TEST(practice_ends_the_attempt_and_no_lap_of_it_is_recorded_or_ranked) {
    Course *course = course_open();
    const PlayerId id = add_runner(course, 0);
    save(course, id);
    play(course, 1);
    command(course, COMMAND_START_PRACTICE, id, 0);
    scene_await(course->scene, EVENT_FINISH, 3);
    assert_int_equal(load(course, id), COMMAND_DONE); // before the start line
    scene_await(course->scene, EVENT_LAP_START, 1);
    scene_await(course->scene, EVENT_FINISH, 3);
    assert_int_equal(course->runs.count, 1);
    assert_int_equal(course->runs.items[0]->split_count, 1);
    assert_int_equal(scene_player(course->scene, id)->best_ms, 0);
    course_close(course);
}

TEST(leaving_practice_takes_nothing_along_and_keeps_the_best_lap) {
    Course *course = course_open();
    const PlayerId id = add_runner(course, 0);
    const int32_t weapons = tee_of(course, id)->arms.owned;
    play(course, 3);
    const int32_t best_ms = scene_player(course->scene, id)->best_ms;
    require(best_ms > 0);
    command(course, COMMAND_START_PRACTICE, id, 0);
    scene_arm(course->scene, id, WEAPON_GRENADE);
    scene_move(course->scene, id, START, STAND);
    play(course, 1);
    command(course, COMMAND_STOP_PRACTICE, id, 0);
    assert_int_equal(state_of(course)->stage_ids.count, 1);
    const Vec spawn = scene_await(course->scene, EVENT_SPAWN, 0.1).at;
    const Tee *tee = tee_of(course, id);
    assert_true(spawn.x < (START - 500) * UNIT && tee->velocity.x == 0 &&
                tee->lap.state == LAP_NONE);
    assert_true(tee->arms.owned == weapons && tee->abilities.flags == 0);
    assert_int_equal(scene_player(course->scene, id)->best_ms, best_ms);
    assert_int_equal(scene_command(course->scene, COMMAND_STOP_PRACTICE, id, 0),
                     REFUSED_NOT_PRACTISING);
    course_close(course);
}

TEST(a_practising_tee_cannot_touch_a_real_racer_or_their_switches) {
    Course *course = course_open();
    const PlayerId real = add_runner(course, 0);
    const PlayerId other = sandbox_place(course->scene, START + 500, STAND);
    play(course, 0.5);
    scene_hook(course->scene, other, -1, 0);
    scene_await(course->scene, EVENT_HOOK_TEE, 0.3);
    command(course, COMMAND_START_PRACTICE, other, 0);
    assert_int_equal(tee_of(course, other)->hook.state, HOOK_IDLE);
    course->scene->inputs[other] = input_released(course->scene->inputs[other]);
    scene_move(course->scene, other, START + 22.5 * TILE_SIZE, STAND); // on the switch, in the way
    play(course, 0.1);
    assert_true(!own_switch_is_on(course, other) && own_switch_is_on(course, real));
    play(course, 3);
    assert_near(scene_place(course->scene, other).x, START + 22.5 * TILE_SIZE, 0.01);
    require(finished_runs(course) == 1);
    Error error = {""};
    run_verify_keystrokes(course->runs.items[course->runs.count - 1], course->scene->map, &error);
    assert_string_equal(error.text, "");
    course_close(course);
}

TEST(a_run_that_began_in_practice_never_verifies) {
    Course *course = course_open();
    add_runner(course, 0);
    play(course, 3);
    require(finished_runs(course) == 1);
    Run *run = course->runs.items[0];
    run->start.stage.practice = PRACTICE_TEAM;
    Error error;
    assert_false(run_verify(run, course->scene->map, &error));
    assert_string_equal(error.text, "it is a practice lap");
    course_close(course);
}

TEST(a_team_practises_returns_and_stops_together) {
    Course *course = course_open();
    const PlayerId first = add_runner(course, 0);
    const PlayerId second = add_runner(course, -100);
    form_team(course, first, second);
    play(course, 1);
    const Vec places[] = {tee_of(course, first)->position, tee_of(course, second)->position};
    save(course, first);
    command(course, COMMAND_START_PRACTICE, second, 0);
    play(course, 3);
    assert_int_equal(tee_of(course, first)->lap.state, LAP_DONE);
    command(course, COMMAND_KILL, first, 0);
    assert_int_equal(load(course, second), COMMAND_DONE);
    assert_true(vec_equal(tee_of(course, first)->position, places[0]) &&
                vec_equal(tee_of(course, second)->position, places[1]));
    play(course, 0.8);
    assert_true(tee_of(course, first)->lap.state == LAP_RUNNING &&
                !own_switch_is_on(course, first));

    command(course, COMMAND_STOP_PRACTICE, first, 0);
    assert_true(tee_of(course, second)->state == TEE_ABSENT && own_switch_is_on(course, first));
    assert_int_equal(finished_runs(course), 0);
    play(course, 0.05);
    scene_move(course->scene, first, START, STAND);
    scene_move(course->scene, second, START - 100, STAND);
    play(course, 3);
    assert_int_equal(finished_runs(course), 2);
    course_close(course);
}

TEST(practice_that_starts_and_stops_between_two_steps_still_ends_a_teams_lap) {
    Course *course = course_open();
    const PlayerId first = add_runner(course, 0);
    form_team(course, first, add_runner(course, -100));
    play(course, 2);
    save(course, first);
    command(course, COMMAND_START_PRACTICE, first, 0);
    load(course, first);
    command(course, COMMAND_STOP_PRACTICE, first, 0);
    play(course, 1);
    assert_true(course->runs.count == 2 && finished_runs(course) == 0);
    course_close(course);
}

TEST(a_spot_is_not_for_another_team_or_for_the_next_player_in_the_slot) {
    Course *course = course_open();
    const PlayerId first = add_runner(course, 0);
    const PlayerId second = add_runner(course, -100);
    assert_int_equal(load(course, first), REFUSED_NO_SAVED_SPOT);
    save(course, first);
    form_team(course, first, second);
    assert_int_equal(load(course, first), REFUSED_SPOT_OF_OTHER_TEAM);
    command(course, COMMAND_LEAVE, first, 0);
    assert_int_equal(sandbox_join(course->scene, false), first);
    assert_int_equal(load(course, first), REFUSED_NO_SAVED_SPOT);
    course_close(course);
}

TEST(a_guest_on_a_practice_stage_keeps_their_place_and_the_switches) {
    Course *course = course_open();
    const PlayerId host = sandbox_place(course->scene, START - 300, STAND);
    const PlayerId guest = add_runner(course, 0);
    save(course, host);
    command(course, COMMAND_START_PRACTICE, host, 0);
    assert_int_equal(scene_command(course->scene, COMMAND_ENTER_STAGE, guest, 1),
                     REFUSED_STAGE_LOCKED);
    command(course, COMMAND_JOIN_PRACTICE, guest, 1);
    play(course, 2);
    const Tee before = *tee_of(course, guest);
    assert_int_equal(load(course, host), COMMAND_DONE);
    assert_true(tee_of(course, guest)->life == before.life && !own_switch_is_on(course, host));
    assert_true(before.lap.state == LAP_RUNNING && tee_of(course, host)->lap.state == LAP_NONE);
    course_close(course);
}

TEST(a_rescue_ends_short_of_the_freeze_at_rest_and_the_clock_runs_on) {
    for (int32_t head_start = 0; head_start < 120; head_start += 10) {
        Course *course = course_open();
        scene_fill(course->scene, COLUMN + 15, ROW, COLUMN + 30, ROW, TILE_FREEZE);
        const PlayerId id = add_runner(course, head_start);
        assert_int_equal(rescue(course, id), REFUSED_NO_SAFE_GROUND);
        play(course, 2);
        require(tee_of(course, id)->frozen > 0);
        const int32_t clock = tee_of(course, id)->lap.clock;
        course->scene->inputs[id].move = 0;
        command(course, COMMAND_START_PRACTICE, id, 0);
        assert_int_equal(rescue(course, id), COMMAND_DONE);
        play(course, 1);
        assert_between(scene_place(course->scene, id).x - START, 15 * TILE_SIZE - 230,
                       15 * TILE_SIZE - 90);
        assert_int_equal(tee_of(course, id)->frozen, 0);
        assert_int_equal(tee_of(course, id)->lap.clock, clock + STEPS_PER_SECOND);
        command(course, COMMAND_KILL, id, 0);
        play(course, 0.05);
        assert_int_equal(rescue(course, id), REFUSED_NO_SAFE_GROUND);
        course_close(course);
    }
}

TEST(a_map_for_lone_racers_or_without_teams_still_has_practice) {
    static const TeamRule RULES[] = {TEAMS_SOLO, TEAMS_NONE};
    for (int32_t i = 0; i < COUNT_OF(RULES); i++) {
        Course *course = course_open();
        course->scene->map->settings.teams = (int32_t)RULES[i];
        const PlayerId id = add_runner(course, 0);
        command(course, COMMAND_START_PRACTICE, id, 0);
        add_runner(course, 0); // takes the main stage
        command(course, COMMAND_STOP_PRACTICE, id, 0);
        assert_false(state_is_practising(state_of(course), id));
        assert_int_equal(tee_of(course, id)->state, TEE_ABSENT);
        assert_int_equal(scene_player(course->scene, id)->stage == MAIN_STAGE,
                         RULES[i] == TEAMS_NONE);
        course_close(course);
    }
}

TEST(zoom_changes_the_fov_and_what_is_sent_and_leaves_a_lap_real) {
    Course *course = course_open();
    const PlayerId id = add_runner(course, 0);
    play(course, 1);
    const double usual = ratio_to_double(tee_of(course, id)->fov);
    const Rules *rules = &course->scene->world.rules;
    const Box near = view_range_with_margin(state_of(course), rules, id, (Vec){0, 0});
    command(course, COMMAND_ZOOM, id, -100);
    assert_near(ratio_to_double(tee_of(course, id)->fov), usual * 0.8 * 0.8 * 0.8 * 0.8, 0.001);
    assert_true(view_range_with_margin(state_of(course), rules, id, (Vec){0, 0}).low.x <
                near.low.x - 1000 * UNIT);
    play(course, 2);
    require(finished_runs(course) == 1);
    Error error = {""};
    run_verify_keystrokes(course->runs.items[0], course->scene->map, &error);
    assert_string_equal(error.text, "");

    command(course, COMMAND_OPEN_STAGE, id, mode_named("dm")->id);
    assert_near(ratio_to_double(tee_of(course, id)->fov), usual, 0);
    assert_int_equal(scene_command(course->scene, COMMAND_ZOOM, id, 1), REFUSED_NOT_RACING);
    assert_int_equal(scene_command(course->scene, COMMAND_START_PRACTICE, id, 0),
                     REFUSED_NOT_RACING);
    course_close(course);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(saving_a_spot_leaves_a_lap_real),
        cmocka_unit_test(
            a_spot_brings_back_the_tee_its_clock_and_the_switches_and_plays_on_the_same),
        cmocka_unit_test(practice_ends_the_attempt_and_no_lap_of_it_is_recorded_or_ranked),
        cmocka_unit_test(leaving_practice_takes_nothing_along_and_keeps_the_best_lap),
        cmocka_unit_test(a_practising_tee_cannot_touch_a_real_racer_or_their_switches),
        cmocka_unit_test(a_run_that_began_in_practice_never_verifies),
        cmocka_unit_test(a_team_practises_returns_and_stops_together),
        cmocka_unit_test(practice_that_starts_and_stops_between_two_steps_still_ends_a_teams_lap),
        cmocka_unit_test(a_spot_is_not_for_another_team_or_for_the_next_player_in_the_slot),
        cmocka_unit_test(a_guest_on_a_practice_stage_keeps_their_place_and_the_switches),
        cmocka_unit_test(a_rescue_ends_short_of_the_freeze_at_rest_and_the_clock_runs_on),
        cmocka_unit_test(a_map_for_lone_racers_or_without_teams_still_has_practice),
        cmocka_unit_test(zoom_changes_the_fov_and_what_is_sent_and_leaves_a_lap_real),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
