// Modes, teams, flags, stages and view range.
#include "shared/base/memory.h"
#include "shared/sim/flag.h"
#include "shared/sim/mode.h"
#include "shared/sim/player_stats.h"
#include "shared/sim/view_range.h"
#include "tests/support/scene.h"

#include <math.h>

enum { RED_FLAG, BLUE_FLAG, RED_BASE = 2000, BLUE_BASE = 4000 };

static Phase phase_of(Sandbox *scene) {
    return scene_stage(scene, MAIN_STAGE)->phase;
}

static void run_until_phase(Sandbox *scene, Phase phase, Seconds timeout) {
    for (int32_t step = 0; phase_of(scene) != phase; step++) {
        require(step < timeout * STEPS_PER_SECOND);
        sandbox_step(scene);
    }
}

// Even ids play red in team modes. All stand in a row, well apart.
static Sandbox *match(const char *mode, int32_t players, const char *tuning) {
    Sandbox *scene = scene_field(mode, tuning);
    *LIST_ADD(scene->map->flags) = (Spot){RED_BASE, STAND, .team = TEAM_RED};
    *LIST_ADD(scene->map->flags) = (Spot){BLUE_BASE, STAND, .team = TEAM_BLUE};
    flags_reset(&(CommitContext){scene->map, &scene->world.rules, world_edit(&scene->world), NULL},
                MAIN_STAGE);
    for (int32_t i = 0; i < players; i++) {
        const PlayerId id = sandbox_join(scene, false);
        if (mode_named(mode)->teams) {
            scene_player(scene, id)->team = id % 2 == 0 ? TEAM_RED : TEAM_BLUE;
        }
    }
    run_until_phase(scene, PHASE_PLAYING, 10);
    scene_run(scene, 0.1);
    for (PlayerId id = 0; id < players; id++) {
        scene_move(scene, id, 2500 + 200 * id, STAND);
    }
    return scene;
}

static void shoot_dead(Sandbox *scene, PlayerId killer, PlayerId victim) {
    while (sandbox_tee(scene, victim)->state != TEE_ALIVE ||
           sandbox_tee(scene, killer)->state != TEE_ALIVE) {
        scene_await(scene, EVENT_SPAWN, 4);
    }
    scene_move(scene, killer, 5000, STAND);
    scene_move(scene, victim, 5100, STAND);
    sandbox_tee(scene, victim)->health = 1;
    sandbox_tee(scene, killer)->arms.reload = 0;
    scene_arm(scene, killer, WEAPON_LASER);
    scene_fire(scene, killer, 1, 0);
    scene_await(scene, EVENT_KILL, 0.1);
    scene_move(scene, killer, 5500 + 100 * killer, STAND);
}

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

TEST(a_tie_at_the_time_limit_goes_to_sudden_death) {
    Sandbox *scene = match("dm", 2, "time_limit=5");
    scene_run(scene, 20);
    assert_int_equal(phase_of(scene), PHASE_SUDDEN_DEATH);
    shoot_dead(scene, 0, 1);
    assert_int_equal(phase_of(scene), PHASE_RESULTS);
    assert_int_equal(scene_stage(scene, MAIN_STAGE)->winner, 0);
    sandbox_destroy(scene);
}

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

TEST(a_paused_tee_can_be_hit_and_a_ghost_cannot) {
    Sandbox *scene = match("dm", 2, NULL);
    scene->inputs[1].move = 1;
    assert_int_equal(scene_command(scene, COMMAND_STANCE, 1, STANCE_PAUSED), COMMAND_DONE);
    scene_fire(scene, 0, 1, 0);
    assert_int_equal(scene_count(scene, EVENT_HIT, 0.5), 1);
    assert_near(scene_place(scene, 1).x, 2700, 0);
    assert_int_equal(scene_command(scene, COMMAND_STANCE, 1, STANCE_GHOST), REFUSED_IN_FIGHT);

    scene_run(scene, 3);
    assert_int_equal(scene_command(scene, COMMAND_STANCE, 1, STANCE_GHOST), COMMAND_DONE);
    scene_fire(scene, 0, 1, 0);
    assert_int_equal(scene_count(scene, EVENT_HIT, 0.5), 0);
    assert_false(view_range_is_free(sandbox_state(scene), 1));
    sandbox_destroy(scene);

    scene = match("ctf", 2, NULL);
    assert_int_equal(scene_command(scene, COMMAND_STANCE, 1, STANCE_GHOST), REFUSED_NO_GHOSTS);
    sandbox_destroy(scene);
}

static double fov_of(Sandbox *scene, PlayerId id) {
    sandbox_step(scene);
    return ratio_to_double(sandbox_tee(scene, id)->fov);
}

TEST(fov_follows_weapon_streak_and_team) {
    Sandbox *scene = match("dm", 2, NULL);
    assert_near(fov_of(scene, 0), 1.35, 1e-4);
    shoot_dead(scene, 0, 1);
    assert_near(fov_of(scene, 0), 1.35 * 0.9 / pow(1.01, 0.5), 1e-3);
    scene_player(scene, 0)->streak = 100;
    assert_near(fov_of(scene, 0), 1.35 * 0.9 / pow(1.01, 22), 1e-3);
    scene_command(scene, COMMAND_TEAM, 1, TEAM_SPECTATORS);
    assert_near(fov_of(scene, 1), 1.35 * 0.7, 1e-4);
    sandbox_destroy(scene);
}

TEST(an_idle_player_is_marked_and_then_benched) {
    Sandbox *scene = match("dm", 1, NULL);
    scene_run(scene, 31);
    assert_true(scene_player(scene, 0)->away);
    scene->inputs[0].aim++;
    scene_run(scene, 29);
    assert_false(scene_player(scene, 0)->away);
    scene_await(scene, EVENT_BENCHED, 152);
    assert_int_equal(scene_player(scene, 0)->team, TEAM_SPECTATORS);
    sandbox_destroy(scene);
}

static void run_counting(Sandbox *scene, PlayerStats *player_stats, int32_t steps) {
    for (; steps > 0; steps--) {
        sandbox_step(scene);
        player_stats_add_step(player_stats, &scene->world);
        for (int32_t i = 0; i < scene->events.count; i++) {
            player_stats_add_event(player_stats, sandbox_state(scene), &scene->events.items[i]);
        }
    }
}

TEST(player_stats_count_events_time_and_distance) {
    Sandbox *scene = match("dm", 2, "max_health=5");
    PlayerStats player_stats[2] = {0};
    scene_move(scene, 1, 2570, STAND);
    scene_arm(scene, 0, WEAPON_SHOTGUN);
    scene_fire(scene, 0, -1, 0);
    run_counting(scene, player_stats, 30);
    scene_fire(scene, 0, 1, 0);
    run_counting(scene, player_stats, 30);
    scene->inputs[0].move = -1;
    run_counting(scene, player_stats, 60);
    scene->inputs[0].move = 0;
    scene_jump(scene, 0);
    scene_hook(scene, 0, 0, -1);
    run_counting(scene, player_stats, 30);

    const PlayerStats *stats = &player_stats[0];
    assert_true(stats->shots[WEAPON_SHOTGUN] == 2 && stats->hits[WEAPON_SHOTGUN] == 1);
    assert_true(stats->kills == 1 && stats->best_streak == 1 && player_stats[1].deaths == 1);
    assert_true(stats->jumps == 1 && stats->hooks == 1 && stats->distance_right == 0);
    assert_near((double)stats->distance_left / UNIT, 545, 15);
    assert_true(stats->steps[TIME_GROUNDED] == 120 && stats->steps[TIME_AIRBORNE] == 30);
    assert_between(player_stats[1].steps[TIME_DEAD], 115, 120);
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
        cmocka_unit_test(a_tie_at_the_time_limit_goes_to_sudden_death),
        cmocka_unit_test(team_scores_follow_kills_suicides_and_team_kills),
        cmocka_unit_test(teammates_take_knockback_but_no_damage),
        cmocka_unit_test(a_grenade_keeps_the_team_that_it_left_with),
        cmocka_unit_test(the_next_user_of_a_slot_gets_no_credit_for_its_grenade),
        cmocka_unit_test(teams_stay_even),
        cmocka_unit_test(a_bot_changes_sides_to_let_friends_play_together),
        cmocka_unit_test(a_capture_needs_the_own_flag_at_home),
        cmocka_unit_test(a_dropped_flag_falls_and_goes_home_by_itself),
        cmocka_unit_test(sudden_death_with_flags_is_decided_by_a_capture),
        cmocka_unit_test(either_team_may_capture_a_neutral_flag),
        cmocka_unit_test(instagib_kills_in_one_hit_also_as_a_switch),
        cmocka_unit_test(the_last_tee_standing_wins_the_round),
        cmocka_unit_test(a_lead_stands_while_the_loser_spectates_or_is_gone),
        cmocka_unit_test(a_player_who_leaves_a_round_loses_it),
        cmocka_unit_test(nothing_scores_in_a_suspended_match_and_an_abandoned_one_is_forgotten),
        cmocka_unit_test(the_hosts_score_limit_is_for_the_hosts_mode),
        cmocka_unit_test(a_stage_is_a_match_of_its_own),
        cmocka_unit_test(a_paused_tee_can_be_hit_and_a_ghost_cannot),
        cmocka_unit_test(fov_follows_weapon_streak_and_team),
        cmocka_unit_test(an_idle_player_is_marked_and_then_benched),
        cmocka_unit_test(player_stats_count_events_time_and_distance),
        cmocka_unit_test(a_countdown_is_no_way_to_enter_a_match_as_a_ghost),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
