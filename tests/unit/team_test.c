// Team scores, friendly fire and team balance.
#include "tests/unit/match_fixture.h"

TEST(team_scores_follow_kills_suicides_and_team_kills) {
    Sandbox *scene = match("tdm", 4, "friendly_fire=1");

    shoot_dead(scene, 0, 1);
    shoot_dead(scene, 0, 3);
    shoot_dead(scene, 0, 2);
    const int32_t *scores = scene_stage(scene, MAIN_STAGE)->team_scores;
    assert_true(scores[TEAM_RED] == 1 && scores[TEAM_BLUE] == 0 &&
                scene_player(scene, 0)->score == 1);
    button_set(&scene->inputs[2].fire, true);
    scene_run(scene, 2.9);
    assert_int_equal(sandbox_tee(scene, 2)->state, TEE_DEAD);
    sandbox_destroy(scene);
}

TEST(teammates_take_knockback_but_no_damage) {
    Sandbox *scene = match("tdm", 4, NULL);
    scene_move(scene, 2, 2540, STAND);
    scene_arm(scene, 0, WEAPON_HAMMER);
    scene_fire(scene, 0, 1, 0);
    sandbox_step(scene);
    assert_true(scene_speed(scene, 2).y < -300);
    assert_int_equal(sandbox_tee(scene, 2)->health, 10);
    sandbox_destroy(scene);
}

// Player 0 lobs a grenade that will land on `victim`, who has 1 health.
static void lob_at(Sandbox *scene, PlayerId victim) {
    scene_move(scene, 0, 5000, STAND);
    scene_move(scene, victim, 5760, STAND);
    sandbox_tee(scene, victim)->health = 1;
    scene_arm(scene, 0, WEAPON_GRENADE);
    scene_fire(scene, 0, 1, -1);
    sandbox_step(scene);
}

TEST(a_grenade_keeps_the_team_that_it_left_with) {
    Sandbox *scene = match("tdm", 4, "team_balance=0 calm_time=0");
    lob_at(scene, 1);
    assert_int_equal(scene_command(scene, COMMAND_TEAM, 0, TEAM_BLUE), COMMAND_DONE);
    assert_int_equal(scene_await(scene, EVENT_KILL, 2).tee, 1);
    assert_int_equal(scene_stage(scene, MAIN_STAGE)->team_scores[TEAM_RED], 1);
    assert_int_equal(scene_stage(scene, MAIN_STAGE)->team_scores[TEAM_BLUE], 0);
    sandbox_destroy(scene);
}

TEST(the_next_user_of_a_slot_gets_no_credit_for_its_grenade) {
    Sandbox *scene = match("dm", 2, NULL);
    lob_at(scene, 1);
    scene_command(scene, COMMAND_LEAVE, 0, 0);
    assert_int_equal(sandbox_join(scene, false), 0);
    assert_int_equal(scene_await(scene, EVENT_KILL, 2).other, NOBODY);
    assert_int_equal(scene_player(scene, 0)->score, 0);
    assert_int_equal(scene_player(scene, 1)->score, 0);
    sandbox_destroy(scene);
}

TEST(teams_stay_even) {
    Sandbox *scene = match("tdm", 4, NULL);
    assert_int_equal(scene_command(scene, COMMAND_TEAM, 1, TEAM_RED), REFUSED_TEAMS_UNEVEN);
    scene_command(scene, COMMAND_LEAVE, 1, 0);
    scene_command(scene, COMMAND_LEAVE, 3, 0);
    assert_int_equal(scene_count(scene, EVENT_REBALANCED, 1), 0);
    scene_command(scene, COMMAND_KILL, 2, 0);
    assert_int_equal(scene_await(scene, EVENT_REBALANCED, 0.1).tee, 2);
    assert_int_equal(scene_player(scene, 2)->team, TEAM_BLUE);
    sandbox_destroy(scene);
}

TEST(a_bot_changes_sides_to_let_friends_play_together) {
    Sandbox *scene = match("tdm", 4, NULL);
    scene_player(scene, 2)->bot = scene_player(scene, 3)->bot = true;
    assert_int_equal(scene_command(scene, COMMAND_TEAM, 1, TEAM_RED), COMMAND_DONE);
    assert_int_equal(scene_await(scene, EVENT_REBALANCED, 0.1).tee, 2);
    sandbox_destroy(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(team_scores_follow_kills_suicides_and_team_kills),
        cmocka_unit_test(teammates_take_knockback_but_no_damage),
        cmocka_unit_test(a_grenade_keeps_the_team_that_it_left_with),
        cmocka_unit_test(the_next_user_of_a_slot_gets_no_credit_for_its_grenade),
        cmocka_unit_test(teams_stay_even),
        cmocka_unit_test(a_bot_changes_sides_to_let_friends_play_together),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
