// COMMAND_RESTART.
#include "shared/sim/mode.h"
#include "tests/support/scene.h"

TEST(a_restart_resets_one_stage_and_starts_its_countdown) {
    Sandbox *scene = sandbox_create(fixture_arena_map(), "dm", NULL, 1);
    for (PlayerId id = 0; id < 3; id++) {
        scene_command(scene, COMMAND_JOIN, id, 0);
    }
    scene_command(scene, COMMAND_OPEN_STAGE, 2, mode_named("dm")->id);
    scene_run(scene, STEPS_PER_SECOND);
    scene_command(scene, COMMAND_SET_SCORE, 0, 7);
    scene_command(scene, COMMAND_SET_SCORE, 2, 5);
    const State *state = world_state(&scene->world);
    const Stage *stage = &state->stages[MAIN_STAGE];
    assert_true(stage->phase == PHASE_PLAYING && stage->clock > 0);
    assert_int_equal(state->tees[0].state, TEE_ALIVE);

    assert_int_equal(scene_command(scene, COMMAND_RESTART, NOBODY, MAIN_STAGE), COMMAND_DONE);
    assert_int_equal(stage->phase, PHASE_COUNTDOWN);
    assert_int_equal(stage->timer, scene->world.rules.countdown_time);
    assert_true(stage->clock == 0 && stage->matches == 0);
    assert_true(state->players[0].score == 0 && state->tees[0].state == TEE_ABSENT);
    assert_true(state->players[2].score == 5 && state->tees[2].state == TEE_ALIVE);
    sandbox_destroy(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_restart_resets_one_stage_and_starts_its_countdown),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
