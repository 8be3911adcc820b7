// A player's stance, field of view, idle time and statistics.
#include "shared/sim/player_stats.h"
#include "shared/sim/view_range.h"
#include "tests/unit/match_fixture.h"

#include <math.h>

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

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_paused_tee_can_be_hit_and_a_ghost_cannot),
        cmocka_unit_test(fov_follows_weapon_streak_and_team),
        cmocka_unit_test(an_idle_player_is_marked_and_then_benched),
        cmocka_unit_test(player_stats_count_events_time_and_distance),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
