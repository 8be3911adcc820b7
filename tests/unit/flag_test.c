// Taking, dropping, returning and capturing flags.
#include "tests/unit/match_fixture.h"

static void touch(Sandbox *scene, PlayerId id, double x, EventKind expected) {
    scene_move(scene, id, x, STAND);
    assert_int_equal(scene_await(scene, expected, 0.1).tee, id);
}

TEST(a_capture_needs_the_own_flag_at_home) {
    Sandbox *scene = match("ctf", 4, NULL);
    touch(scene, 0, BLUE_BASE, EVENT_FLAG_TAKEN);
    touch(scene, 1, RED_BASE, EVENT_FLAG_TAKEN);
    scene_move(scene, 1, 3500, STAND);
    scene_move(scene, 0, RED_BASE, STAND);
    assert_int_equal(scene_count(scene, EVENT_FLAG_CAPTURED, 1), 0);

    shoot_dead(scene, 2, 1);
    assert_int_equal(scene_player(scene, 2)->score, 2);
    scene_move(scene, 0, 3000, STAND);
    touch(scene, 2, 5100, EVENT_FLAG_RETURNED);
    touch(scene, 0, RED_BASE, EVENT_FLAG_CAPTURED);
    assert_int_equal(scene_player(scene, 0)->score, 6);
    assert_int_equal(scene_player(scene, 2)->score, 3);
    assert_int_equal(scene_stage(scene, MAIN_STAGE)->team_scores[TEAM_RED], 101);
    assert_int_equal(scene_stage(scene, MAIN_STAGE)->team_scores[TEAM_BLUE], 1);
    assert_int_equal(scene_stage(scene, MAIN_STAGE)->captures[TEAM_RED], 1);
    assert_int_equal(scene_stage(scene, MAIN_STAGE)->captures[TEAM_BLUE], 0);
    assert_int_equal(flag_carried_by(sandbox_state(scene), scene->map, 0), NO_FLAG);
    sandbox_destroy(scene);
}

TEST(a_dropped_flag_falls_and_goes_home_by_itself) {
    Sandbox *scene = match("ctf", 2, NULL);
    touch(scene, 0, BLUE_BASE, EVENT_FLAG_TAKEN);
    scene_move(scene, 0, 3000, STAND - 400);
    scene_command(scene, COMMAND_KILL, 0, 0);
    const uint32_t dropped = sandbox_state(scene)->step;
    scene_run(scene, 5);
    const Flag *flag = &sandbox_state(scene)->flags[MAIN_STAGE][BLUE_FLAG];
    assert_near(fixed_to_units(flag->position.y), FLOOR - 7, 0);
    assert_int_equal(flag->velocity.y, 0);
    assert_int_equal(scene_await(scene, EVENT_FLAG_RETURNED, 30).step - dropped, 1800);
    sandbox_destroy(scene);
}

TEST(sudden_death_with_flags_is_decided_by_a_capture) {
    Sandbox *scene = match("ctf", 2, "time_limit=1");
    run_until_phase(scene, PHASE_SUDDEN_DEATH, 1);
    touch(scene, 1, RED_BASE, EVENT_FLAG_TAKEN);
    scene_run(scene, 1);
    assert_int_equal(phase_of(scene), PHASE_SUDDEN_DEATH);
    touch(scene, 1, BLUE_BASE, EVENT_FLAG_CAPTURED);
    assert_int_equal(phase_of(scene), PHASE_RESULTS);
    assert_int_equal(scene_stage(scene, MAIN_STAGE)->winning_team, TEAM_BLUE);
    sandbox_destroy(scene);
}

TEST(either_team_may_capture_a_neutral_flag) {
    Sandbox *scene = match("ctf", 2, NULL);
    *LIST_ADD(scene->map->flags) = (Spot){3300, STAND, .colour = 0x40FF40};
    flags_reset(&(CommitContext){scene->map, &scene->world.rules, world_edit(&scene->world), NULL},
                MAIN_STAGE);
    touch(scene, 0, 3300, EVENT_FLAG_TAKEN);
    touch(scene, 0, RED_BASE, EVENT_FLAG_CAPTURED);
    touch(scene, 1, 3300, EVENT_FLAG_TAKEN);
    touch(scene, 1, BLUE_BASE, EVENT_FLAG_CAPTURED);
    sandbox_destroy(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_capture_needs_the_own_flag_at_home),
        cmocka_unit_test(a_dropped_flag_falls_and_goes_home_by_itself),
        cmocka_unit_test(sudden_death_with_flags_is_decided_by_a_capture),
        cmocka_unit_test(either_team_may_capture_a_neutral_flag),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
