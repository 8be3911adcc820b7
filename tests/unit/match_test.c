// The phases, rounds, limits and stages of a match.
#include "shared/sim/match_point.h"
#include "shared/sim/view_range.h"
#include "tests/unit/match_fixture.h"

TEST(a_match_runs_from_warmup_to_results_and_starts_again) {
    Sandbox *scene = scene_field("dm", "warmup_time=5 score_limit=2");
    scene_run(scene, 10);
    assert_int_equal(phase_of(scene), PHASE_WAITING);
    sandbox_join(scene, false);
    sandbox_join(scene, false);
    shoot_dead(scene, 0, 1);
    assert_int_equal(phase_of(scene), PHASE_WARMUP);
    run_until_phase(scene, PHASE_COUNTDOWN, 5);
    assert_true(scene_player(scene, 0)->score == 0 && scene_player(scene, 0)->streak == 0);

    scene->inputs[0].move = 1;
    scene_run(scene, 0.5);
    const double held_at = scene_place(scene, 0).x;
    scene_run(scene, 2);
    assert_near(scene_place(scene, 0).x, held_at, 0);
    run_until_phase(scene, PHASE_PLAYING, 0.6);
    scene->inputs[0].move = 0;

    shoot_dead(scene, 1, 0);
    shoot_dead(scene, 1, 0);
    assert_int_equal(phase_of(scene), PHASE_RESULTS);
    assert_int_equal(scene_stage(scene, MAIN_STAGE)->winner, 1);
    run_until_phase(scene, PHASE_COUNTDOWN, 8.1);
    assert_int_equal(scene_stage(scene, MAIN_STAGE)->matches, 1);
    assert_int_equal(scene_player(scene, 1)->score, 0);
    sandbox_destroy(scene);
}

TEST(match_point_is_one_kill_capture_or_round_from_the_limit) {
    static const struct {
        const char *mode, *tuning;
        int32_t least_score, players; // at match point; 0 for never
    } CASES[] = {{"dm", "score_limit=10", 9, 1},
                 {"tdm", "score_limit=10 kill_points=3", 7, 2},
                 {"ctf", "score_limit=500", 400, 2},
                 {"lms", "score_limit=3", 2, 1},
                 {"dm", "score_limit=1", 0, 0}};
    for (int32_t i = 0; i < COUNT_OF(CASES); i++) {
        Sandbox *scene = match(CASES[i].mode, 4, CASES[i].tuning);
        for (int32_t lacking = 0; lacking <= 1; lacking++) {
            scene_player(scene, 0)->score = scene_stage(scene, MAIN_STAGE)->team_scores[TEAM_RED] =
                CASES[i].least_score - lacking;
            assert_int_equal(
                match_point_players(sandbox_state(scene), MAIN_STAGE, &scene->world.rules).count,
                lacking == 0 ? CASES[i].players : 0);
        }
        sandbox_destroy(scene);
    }
}

TEST(a_tie_at_the_time_limit_goes_to_sudden_death) {
    Sandbox *scene = match("dm", 2, "time_limit=5");
    scene_run(scene, 20);
    assert_int_equal(phase_of(scene), PHASE_SUDDEN_DEATH);
    shoot_dead(scene, 0, 1);
    assert_int_equal(phase_of(scene), PHASE_RESULTS);
    assert_int_equal(scene_stage(scene, MAIN_STAGE)->winner, 0);
    sandbox_destroy(scene);
}

TEST(instagib_kills_in_one_hit_also_as_a_switch) {
    static const char *const SETUPS[][2] = {{"instagib", NULL}, {"tdm", "instagib=1"}};
    for (int32_t i = 0; i < COUNT_OF(SETUPS); i++) {
        Sandbox *scene = match(SETUPS[i][0], 2, SETUPS[i][1]);
        *LIST_ADD(scene->map->pickups) = (Spot){2700, STAND, .kind = PICKUP_ARMOR};
        assert_int_equal(scene_count(scene, EVENT_PICKUP, 0.5), 0);
        assert_int_equal(sandbox_tee(scene, 0)->arms.owned, 1 << WEAPON_LASER);
        scene_fire(scene, 0, 1, 0);
        assert_int_equal(scene_await(scene, EVENT_KILL, 0.1).tee, 1);
        assert_int_equal(sandbox_tee(scene, 0)->arms.ammo[WEAPON_LASER], AMMO_UNLIMITED);
        sandbox_destroy(scene);
    }
}

TEST(the_last_tee_standing_wins_the_round) {
    Sandbox *scene = match("lms", 3, "score_limit=2");
    shoot_dead(scene, 0, 1);
    const PlayerId late = sandbox_join(scene, false);
    assert_int_equal(scene_count(scene, EVENT_SPAWN, 10), 0);
    assert_true(view_range_is_free(sandbox_state(scene), 1) &&
                view_range_is_free(sandbox_state(scene), late));
    shoot_dead(scene, 2, 0);
    assert_int_equal(phase_of(scene), PHASE_ROUND_OVER);
    assert_true(scene_player(scene, 2)->score == 1 && scene_player(scene, 0)->score == 0);

    assert_int_equal(scene_count(scene, EVENT_SPAWN, 6.1), 4);
    assert_int_equal(scene_stage(scene, MAIN_STAGE)->round, 2);
    shoot_dead(scene, 2, 0);
    shoot_dead(scene, 2, 1);
    shoot_dead(scene, 2, late);
    assert_int_equal(phase_of(scene), PHASE_RESULTS);
    assert_int_equal(scene_stage(scene, MAIN_STAGE)->winner, 2);
    sandbox_destroy(scene);
}

TEST(a_lead_stands_while_the_loser_spectates_or_is_gone) {
    static const CommandKind WAYS_OUT[] = {COMMAND_TEAM, COMMAND_LEAVE};
    for (int32_t i = 0; i < COUNT_OF(WAYS_OUT); i++) {
        Sandbox *scene = match("lms", 2, "warmup_time=1");
        shoot_dead(scene, 0, 1);
        scene_command(scene, WAYS_OUT[i], 1, TEAM_SPECTATORS);
        const int32_t clock = scene_stage(scene, MAIN_STAGE)->clock;
        scene_run(scene, 20);
        assert_int_equal(phase_of(scene), PHASE_WAITING);
        assert_int_equal(scene_player(scene, 0)->score, 1);
        assert_between(scene_stage(scene, MAIN_STAGE)->clock, clock, clock + 1);

        scene_command(scene, i == 0 ? COMMAND_TEAM : COMMAND_JOIN, 1, TEAM_NONE);
        run_until_phase(scene, PHASE_PLAYING, 3.1);
        assert_int_equal(scene_player(scene, 0)->score, 1);
        assert_int_equal(scene_stage(scene, MAIN_STAGE)->round, 2);
        sandbox_destroy(scene);
    }
}

TEST(a_player_who_leaves_a_round_loses_it) {
    Sandbox *scene = match("lms", 2, "score_limit=1");
    scene_command(scene, COMMAND_TEAM, 1, TEAM_SPECTATORS);
    sandbox_step(scene);
    assert_int_equal(phase_of(scene), PHASE_RESULTS);
    assert_int_equal(scene_stage(scene, MAIN_STAGE)->winner, 0);
    sandbox_destroy(scene);
}

TEST(nothing_scores_in_a_suspended_match_and_an_abandoned_one_is_forgotten) {
    Sandbox *scene = match("dm", 2, NULL);
    scene_command(scene, COMMAND_OPEN_STAGE, 0, mode_named("ctf")->id);
    scene_command(scene, COMMAND_ENTER_STAGE, 1, 1);
    scene_run(scene, 3.5);
    shoot_dead(scene, 0, 1);
    scene_command(scene, COMMAND_TEAM, 1, TEAM_SPECTATORS);
    scene_run(scene, 1);
    scene_move(scene, 0, scene_player(scene, 0)->team == TEAM_RED ? BLUE_BASE : RED_BASE, STAND);
    scene_run(scene, 1);
    scene_command(scene, COMMAND_KILL, 0, 0);
    assert_int_equal(scene_player(scene, 0)->score, 1);

    scene_command(scene, COMMAND_TEAM, 0, TEAM_SPECTATORS);
    sandbox_step(scene);
    assert_true(scene_player(scene, 0)->score == 0 && scene_player(scene, 0)->streak == 0);
    assert_int_equal(scene_stage(scene, 1)->clock, 0);
    sandbox_destroy(scene);
}

TEST(the_hosts_score_limit_is_for_the_hosts_mode) {
    static const char *const MODES[] = {"dm", "instagib"};
    for (int32_t i = 0; i < COUNT_OF(MODES); i++) {
        Sandbox *scene = match("dm", 2, "score_limit=1");
        scene_command(scene, COMMAND_OPEN_STAGE, 0, mode_named(MODES[i])->id);
        scene_command(scene, COMMAND_ENTER_STAGE, 1, 1);
        scene_run(scene, 3.5);
        shoot_dead(scene, 0, 1);
        assert_int_equal(scene_stage(scene, 1)->phase, i == 0 ? PHASE_RESULTS : PHASE_PLAYING);
        sandbox_destroy(scene);
    }
}

TEST(a_stage_is_a_match_of_its_own) {
    Sandbox *scene = match("dm", 3, NULL);
    assert_int_equal(scene_command(scene, COMMAND_OPEN_STAGE, 1, mode_named("instagib")->id),
                     COMMAND_DONE);
    scene_run(scene, 1);
    assert_int_equal(scene_stage(scene, 1)->phase, PHASE_WAITING);
    assert_int_equal(scene_command(scene, COMMAND_ENTER_STAGE, 2, 1), COMMAND_DONE);
    scene_run(scene, 3.5);
    assert_int_equal(scene_stage(scene, 1)->phase, PHASE_PLAYING);

    // Player 0 stands in the line of fire, and hooks along it, on the main stage.
    scene_move(scene, 1, 3000, STAND);
    scene_move(scene, 0, 3020, STAND);
    scene_move(scene, 2, 3200, STAND);
    scene_hook(scene, 0, 1, 0);
    assert_int_equal(scene_count(scene, EVENT_HOOK_TEE, 0.5), 0);
    assert_near(scene_place(scene, 0).x, 3020, 0);
    scene_fire(scene, 1, 1, 0);
    assert_int_equal(scene_await(scene, EVENT_KILL, 0.1).tee, 2);

    scene_command(scene, COMMAND_ENTER_STAGE, 1, MAIN_STAGE);
    scene_command(scene, COMMAND_LEAVE, 2, 0);
    assert_int_equal(sandbox_state(scene)->stage_ids.count, 1);
    assert_int_equal(scene_command(scene, COMMAND_ENTER_STAGE, 0, 1), REFUSED_NO_SUCH_STAGE);
    sandbox_destroy(scene);
}

TEST(a_countdown_is_no_way_to_enter_a_match_as_a_ghost) {
    Sandbox *scene = match("lms", 2, NULL);
    scene_command(scene, COMMAND_RESTART, NOBODY, MAIN_STAGE);
    scene_run(scene, 1);
    assert_int_equal(phase_of(scene), PHASE_COUNTDOWN);
    assert_int_equal(scene_command(scene, COMMAND_STANCE, 1, STANCE_GHOST), REFUSED_NO_GHOSTS);
    sandbox_destroy(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_match_runs_from_warmup_to_results_and_starts_again),
        cmocka_unit_test(match_point_is_one_kill_capture_or_round_from_the_limit),
        cmocka_unit_test(a_tie_at_the_time_limit_goes_to_sudden_death),
        cmocka_unit_test(instagib_kills_in_one_hit_also_as_a_switch),
        cmocka_unit_test(the_last_tee_standing_wins_the_round),
        cmocka_unit_test(a_lead_stands_while_the_loser_spectates_or_is_gone),
        cmocka_unit_test(a_player_who_leaves_a_round_loses_it),
        cmocka_unit_test(nothing_scores_in_a_suspended_match_and_an_abandoned_one_is_forgotten),
        cmocka_unit_test(the_hosts_score_limit_is_for_the_hosts_mode),
        cmocka_unit_test(a_stage_is_a_match_of_its_own),
        cmocka_unit_test(a_countdown_is_no_way_to_enter_a_match_as_a_ghost),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
