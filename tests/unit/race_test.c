// The rules of a race, one at a time.
#include "shared/sim/race.h"
#include "shared/sim/terrain.h"
#include "tests/support/scene.h"

#include <math.h>

enum { COLUMN = START / TILE_SIZE, ROW = FLOOR_ROW - 1 }; // where a tee is placed

// From the floor up to a height that no jump clears.
static void line(Sandbox *scene, int32_t offset, Mark mark) {
    fixture_add_mark(scene->map, COLUMN + offset, ROW - 15, COLUMN + offset, ROW, mark);
}

static void spot(Sandbox *scene, int32_t offset, int32_t height, Mark mark) {
    fixture_add_mark(scene->map, COLUMN + offset, ROW - height, COLUMN + offset, ROW - height,
                     mark);
}

static Sandbox *track(void) {
    Sandbox *scene = scene_field("race", NULL);
    line(scene, 4, (Mark){.kind = MARK_START});
    line(scene, 10, (Mark){.kind = MARK_WAYPOINT, .number = 1});
    line(scene, 20, (Mark){.kind = MARK_FINISH});
    return scene;
}

static PlayerId runner(Sandbox *scene, double offset) {
    const PlayerId id = sandbox_place(scene, START + offset, STAND);
    scene->inputs[id].move = 1;
    return id;
}

static void form_team(Sandbox *scene, PlayerId first, PlayerId second) {
    assert_int_equal(
        scene_command(scene, COMMAND_OPEN_STAGE, first, scene_stage(scene, MAIN_STAGE)->mode),
        COMMAND_DONE);
    assert_int_equal(scene_command(scene, COMMAND_ENTER_STAGE, second, 1), COMMAND_DONE);
    sandbox_step(scene);
    scene_move(scene, first, START, STAND);
    scene_move(scene, second, START - 100, STAND);
}

// At full speed, which is 500 u/s rounded to `travel_grain`.
static double ns_to_run(const Sandbox *scene, double distance) {
    return distance / vec2d_from_velocity((Vec){10 * scene->world.rules.travel_grain, 0}).x * 1e9;
}

TEST(times_are_those_of_the_real_crossings) {
    for (int32_t head_start = 0; head_start < 9; head_start++) {
        Sandbox *scene = track();
        const PlayerId id = runner(scene, head_start);
        // From the start's far edge.
        assert_near(scene_await(scene, EVENT_WAYPOINT, 2).lap_ns, ns_to_run(scene, 5 * 32), 2);
        assert_near(scene_await(scene, EVENT_FINISH, 2).lap_ns, ns_to_run(scene, 15 * 32), 2);
        assert_int_equal(scene_player(scene, id)->best_ms, 960);
        assert_int_equal(scene_count(scene, EVENT_FINISH, 1), 0);
        sandbox_destroy(scene);
    }
}

TEST(no_line_is_too_thin_for_the_fastest_tee) {
    Sandbox *scene = track();
    scene_fill(scene, COLUMN + 15, ROW - 15, COLUMN + 15, ROW, TILE_FREEZE);
    const PlayerId id = runner(scene, 0);
    scene_move(scene, id, START, STAND - 200);
    sandbox_tee(scene, id)->velocity.x = scene->world.rules.top_speed;
    scene_await(scene, EVENT_FINISH, 0.5);
    assert_int_equal(sandbox_tee(scene, id)->lap.passed, 1);
    assert_true(sandbox_tee(scene, id)->frozen > 0);
    sandbox_destroy(scene);
}

TEST(a_restart_takes_one_step_and_forgets_the_lap) {
    Sandbox *scene = track();
    const PlayerId id = runner(scene, 0);
    scene_await(scene, EVENT_WAYPOINT, 2);
    assert_int_equal(scene_command(scene, COMMAND_KILL, id, 0), COMMAND_DONE);
    sandbox_step(scene);
    assert_int_equal(sandbox_tee(scene, id)->state, TEE_ALIVE);
    assert_int_equal(sandbox_tee(scene, id)->lap.state, LAP_NONE);
    assert_true(scene_place(scene, id).x < 1000);
    sandbox_destroy(scene);
}

TEST(a_team_starts_with_its_first_and_finishes_with_its_last) {
    Sandbox *scene = track();
    const PlayerId first = runner(scene, 0);
    const PlayerId second = runner(scene, -100);
    const PlayerId outsider = sandbox_place(scene, 1000, STAND);
    form_team(scene, first, second);
    scene_await(scene, EVENT_LAP_START, 1);
    assert_int_equal(sandbox_tee(scene, second)->lap.state, LAP_RUNNING);
    assert_int_equal(scene_command(scene, COMMAND_ENTER_STAGE, outsider, 1),
                     REFUSED_TEAM_UNDER_WAY);
    assert_near(scene_await(scene, EVENT_FINISH, 2).lap_ns, ns_to_run(scene, 15 * 32 + 100), 2);
    assert_int_equal(scene_player(scene, first)->best_ms, scene_player(scene, second)->best_ms);
    assert_int_equal(sandbox_tee(scene, first)->lap.state, LAP_DONE);
    sandbox_destroy(scene);
}

TEST(a_race_team_is_one_player_on_the_main_stage_and_all_but_spectators_elsewhere) {
    Sandbox *scene = track();
    const PlayerId first = runner(scene, 0);
    const PlayerId second = runner(scene, -100);
    const IdList alone = race_team(sandbox_state(scene), second);
    assert_int_equal(alone.count, 1);
    assert_int_equal(alone.ids[0], second);

    form_team(scene, first, second);
    assert_int_equal(race_team(sandbox_state(scene), second).count, 2);
    assert_int_equal(scene_command(scene, COMMAND_TEAM, second, TEAM_SPECTATORS), COMMAND_DONE);
    const IdList rest = race_team(sandbox_state(scene), second);
    assert_int_equal(rest.count, 1);
    assert_int_equal(rest.ids[0], first);
    sandbox_destroy(scene);
}

TEST(a_team_that_loses_a_member_starts_again) {
    const CommandKind losses[] = {COMMAND_KILL, COMMAND_LEAVE};
    for (int32_t i = 0; i < COUNT_OF(losses); i++) {
        Sandbox *scene = track();
        const PlayerId first = runner(scene, 0);
        const PlayerId second = runner(scene, -100);
        form_team(scene, first, second);
        scene_await(scene, EVENT_WAYPOINT, 2);
        assert_int_equal(scene_command(scene, losses[i], second, 0), COMMAND_DONE);
        scene_run(scene, 0.05);
        assert_int_equal(sandbox_tee(scene, first)->lap.state, LAP_NONE);
        assert_true(scene_place(scene, first).x < 1000);
        sandbox_destroy(scene);
    }
}

static PlayerId frozen_tee(Sandbox *scene, double x) {
    const PlayerId id = sandbox_place(scene, x, STAND);
    const int32_t column = (int32_t)x / TILE_SIZE;
    scene_fill(scene, column, ROW, column, ROW, TILE_FREEZE);
    sandbox_step(scene);
    scene_fill(scene, column, ROW, column, ROW, TILE_AIR);
    return id;
}

TEST(freeze_lasts_three_seconds_and_then_a_held_trigger_fires) {
    Sandbox *scene = scene_field("race", NULL);
    const PlayerId id = frozen_tee(scene, START);
    assert_int_equal(state_auras(scene_player(scene, id), sandbox_tee(scene, id)).state,
                     AURA_FROZEN);
    scene->inputs[id].move = 1;
    scene_jump(scene, id);
    scene_hook(scene, id, 0, 1);
    button_set(&scene->inputs[id].fire, true);
    assert_int_equal(scene_count(scene, EVENT_FIRE, 3), 0);
    assert_near(scene_place(scene, id).x, START, 0);
    assert_near(scene_place(scene, id).y, STAND, 0);
    assert_int_equal(sandbox_tee(scene, id)->hook.state, HOOK_IDLE);
    scene_await(scene, EVENT_FIRE, 0.02);
    assert_true(scene_place(scene, id).x > START);
    sandbox_destroy(scene);
}

TEST(a_freeze_tile_renews_once_a_second_and_only_in_a_race) {
    const char *const modes[] = {"race", "dm"};
    for (int32_t i = 0; i < COUNT_OF(modes); i++) {
        Sandbox *scene = scene_field(modes[i], NULL);
        scene_fill(scene, COLUMN, ROW, COLUMN, ROW, TILE_FREEZE);
        const PlayerId id = sandbox_place(scene, START, STAND);
        int32_t renewals = 0;
        for (int32_t step = 0; step < 10 * STEPS_PER_SECOND; step++) {
            sandbox_step(scene);
            renewals += sandbox_tee(scene, id)->frozen == 3 * STEPS_PER_SECOND;
        }
        assert_int_equal(renewals, i == 0 ? 10 : 0);
        sandbox_destroy(scene);
    }
}

TEST(hammer_and_laser_thaw_and_nothing_hurts) {
    for (Weapon weapon = WEAPON_HAMMER; weapon <= WEAPON_PULLER; weapon++) {
        Sandbox *scene = scene_field("race", NULL);
        const PlayerId helper = sandbox_place(scene, START - 45, STAND);
        const PlayerId id = frozen_tee(scene, START);
        scene_arm(scene, helper, weapon);
        const int8_t ammo = sandbox_tee(scene, helper)->arms.ammo[weapon];
        scene_fire(scene, helper, 1, 0);
        scene_await(scene, EVENT_HIT, 0.2);
        assert_int_equal(sandbox_tee(scene, id)->frozen == 0,
                         weapon == WEAPON_HAMMER || weapon == WEAPON_LASER);
        assert_int_equal(sandbox_tee(scene, id)->health, 10);
        assert_int_equal(sandbox_tee(scene, helper)->arms.ammo[weapon], ammo);
        sandbox_destroy(scene);
    }
}

TEST(a_bounced_laser_thaws_its_owner) {
    Sandbox *scene = scene_field("race", NULL);
    scene_fill(scene, COLUMN + 4, 0, COLUMN + 4, ROW, TILE_SOLID);
    const PlayerId id = sandbox_place(scene, START, STAND);
    scene_arm(scene, id, WEAPON_LASER);
    scene_fire(scene, id, 1, 0);
    sandbox_step(scene);
    sandbox_tee(scene, id)->frozen = 180;
    scene_run(scene, 0.2);
    assert_int_equal(sandbox_tee(scene, id)->frozen, 0);
    sandbox_destroy(scene);
}

TEST(deep_freeze_ends_only_at_its_own_tile) {
    Sandbox *scene = scene_field("race", NULL);
    spot(scene, 0, 0, (Mark){.kind = MARK_DEEP_FREEZE});
    spot(scene, 5, 0, (Mark){.kind = MARK_UNFREEZE});
    spot(scene, 10, 0, (Mark){.kind = MARK_DEEP_UNFREEZE});
    const PlayerId id = sandbox_place(scene, START + 16, STAND);
    const int32_t stops[] = {0, 5, 10, 5};
    for (int32_t i = 0; i < COUNT_OF(stops); i++) {
        scene_move(scene, id, START + 16 + stops[i] * TILE_SIZE, STAND);
        scene_run(scene, i < 2 ? 5 : 0.1);
        assert_int_equal(sandbox_tee(scene, id)->frozen > 0, i < 3);
    }
    sandbox_destroy(scene);
}

TEST(only_the_still_teleporter_stops_the_tee_and_releases_hooks_on_it) {
    for (MarkKind kind = MARK_TELEPORT; kind <= MARK_STILL_TELEPORT; kind++) {
        Sandbox *scene = scene_field("race", NULL);
        line(scene, 2, (Mark){.kind = (uint8_t)kind, .number = 7});
        spot(scene, 9, 0, (Mark){.kind = MARK_EXIT, .number = 7});
        spot(scene, 40, 0, (Mark){.kind = MARK_EXIT, .number = 8});
        const PlayerId holder = sandbox_place(scene, START - 60, STAND);
        const PlayerId id = runner(scene, 0);
        scene_hook(scene, holder, 1, 0);
        scene_hook(scene, id, 1, 1);
        scene_await(scene, EVENT_TELEPORT, 1);
        assert_near(scene_place(scene, id).x, START + 9.5 * TILE_SIZE, 0);
        assert_int_equal(scene_speed(scene, id).x > 100, kind == MARK_TELEPORT);
        sandbox_step(scene);
        assert_int_equal(sandbox_tee(scene, id)->hook.state, HOOK_IDLE);
        assert_int_equal(sandbox_tee(scene, holder)->hook.state == HOOK_ON_TEE,
                         kind == MARK_TELEPORT);
        sandbox_destroy(scene);
    }
}

TEST(a_recall_leads_to_the_last_checkpoint_or_a_lower_one_or_the_spawn) {
    const double arrivals[] = {80, START - 9.5 * TILE_SIZE, START - 9.5 * TILE_SIZE,
                               START - 19.5 * TILE_SIZE};
    for (int32_t number = 0; number < COUNT_OF(arrivals); number++) {
        Sandbox *scene = scene_field("race", NULL);
        line(scene, 2, (Mark){.kind = MARK_CHECKPOINT, .number = (uint8_t)number});
        line(scene, 4, (Mark){.kind = MARK_RECALL});
        spot(scene, -10, 0, (Mark){.kind = MARK_CHECKPOINT_EXIT, .number = 1});
        spot(scene, -20, 0, (Mark){.kind = MARK_CHECKPOINT_EXIT, .number = 3});
        const PlayerId id = runner(scene, 0);
        scene_await(scene, EVENT_TELEPORT, 1);
        assert_near(scene_place(scene, id).x, arrivals[number], 0);
        sandbox_destroy(scene);
    }
}

TEST(a_speedup_accelerates_up_to_its_limit) {
    Sandbox *scene = scene_field("race", "gravity=0");
    fixture_add_mark(scene->map, COLUMN, 0, COLUMN, ROW,
                     (Mark){.kind = MARK_SPEEDUP, .degrees = 270, .accel = 5000, .limit = 800});
    const PlayerId id = sandbox_place(scene, START + 16, STAND);
    scene_run(scene, 0.1);
    assert_near(scene_speed(scene, id).y, -500, 0.1);
    scene_run(scene, 0.5);
    assert_near(scene_speed(scene, id).y, -800, 0.1);
    sandbox_destroy(scene);
}

TEST(a_stopper_stops_only_its_own_ways_at_any_speed) {
    for (int32_t move = -1; move <= 1; move += 2) {
        Sandbox *scene = scene_field("race", NULL);
        line(scene, 0, (Mark){.kind = MARK_STOPPER, .ways = WAY_RIGHT});
        const PlayerId id = sandbox_place(scene, START - move * 200, STAND);
        scene->inputs[id].move = move;
        sandbox_tee(scene, id)->velocity.x = move * scene->world.rules.top_speed;
        scene_run(scene, 0.3);
        assert_true(move > 0 ? scene_place(scene, id).x == START - 15
                             : scene_place(scene, id).x < START - 200);
        sandbox_destroy(scene);
    }
}

TEST(a_tee_stands_and_jumps_on_a_stopper) {
    Sandbox *scene = scene_field("race", NULL);
    spot(scene, 0, 5, (Mark){.kind = MARK_STOPPER, .ways = WAY_DOWN});
    const PlayerId id = sandbox_place(scene, START + 16, STAND - 600);
    scene_run(scene, 2);
    assert_near(scene_place(scene, id).y, STAND - 6 * TILE_SIZE, 0);
    scene_jump(scene, id);
    scene_await(scene, EVENT_JUMP, 0.02);
    sandbox_destroy(scene);
}

TEST(a_hook_passes_a_hook_through_wall) {
    Sandbox *scene = scene_field("race", "gravity=0");
    scene_fill(scene, COLUMN + 3, 0, COLUMN + 3, ROW, TILE_UNHOOKABLE);
    scene_fill(scene, COLUMN + 8, 0, COLUMN + 8, ROW, TILE_SOLID);
    line(scene, 3, (Mark){.kind = MARK_HOOK_THROUGH});
    const PlayerId id = sandbox_place(scene, START, STAND - 100);
    scene_hook(scene, id, 1, 0);
    scene_run(scene, 1);
    assert_near(vec2d_from_position(sandbox_tee(scene, id)->hook.tip).x, START + 8 * TILE_SIZE,
                0.01);
    assert_near(scene_place(scene, id).x, START + 3 * TILE_SIZE - 15, 0);
    sandbox_destroy(scene);
}

TEST(a_solo_tee_is_out_of_reach_of_all_but_itself) {
    Sandbox *scene = scene_field("race", NULL);
    line(scene, 1, (Mark){.kind = MARK_SOLO});
    const PlayerId other = sandbox_place(scene, START + 200, STAND);
    const PlayerId id = runner(scene, 0);
    scene_run(scene, 0.3);
    scene_hook(scene, other, -1, 0);
    scene_fire(scene, other, -1, 0);
    assert_int_equal(scene_count(scene, EVENT_HIT, 0.13), 0);
    scene_arm(scene, id, WEAPON_GRENADE);
    scene_fire(scene, id, 0, 1);
    scene_run(scene, 0.1);
    assert_true(scene_speed(scene, id).y < -400);
    assert_true(scene_place(scene, id).x > START + 220);
    assert_near(vec2d_distance(scene_place(scene, other), (Vec2d){START + 200, STAND}), 0, 0);
    sandbox_destroy(scene);
}

TEST(a_timed_switch_opens_the_door_of_its_own_stage_for_that_long) {
    Sandbox *scene = track();
    line(scene, 3, (Mark){.kind = MARK_DOOR, .number = 5});
    spot(scene, -20, 0, (Mark){.kind = MARK_SWITCH_OFF, .number = 5, .seconds = 2});
    const PlayerId id = runner(scene, 0);
    const PlayerId mate = sandbox_place(scene, 1000, STAND);
    const PlayerId outsider = runner(scene, -200);
    form_team(scene, id, mate);
    scene_run(scene, 1);
    assert_near(scene_place(scene, id).x, START + 3 * TILE_SIZE - 15, 0);
    scene_move(scene, mate, START - 19.5 * TILE_SIZE, STAND);
    scene_await(scene, EVENT_TOGGLE, 0.02);
    scene_move(scene, mate, 1000, STAND);
    scene_run(scene, 1.95);
    assert_false(switch_is_on(sandbox_state(scene), 1, 5));
    assert_true(scene_place(scene, id).x > START + 500);
    assert_near(scene_place(scene, outsider).x, START + 3 * TILE_SIZE - 15, 0);
    scene_run(scene, 0.05);
    assert_true(switch_is_on(sandbox_state(scene), 1, 5));
    sandbox_destroy(scene);
}

TEST(pickups_stay_and_act_as_in_ddrace) {
    const char *const rows[] = {"..@..3.....a.....+..", "####################"};
    Sandbox *scene = scene_of_rows(rows, COUNT_OF(rows), "race", NULL);
    const PlayerId id = sandbox_place(scene, 80, 17);
    scene->inputs[id].move = 1;
    scene_await(scene, EVENT_PICKUP, 1);
    assert_true(inventory_has(&sandbox_tee(scene, id)->arms, WEAPON_PULLER));
    assert_int_equal(sandbox_state(scene)->pickups[MAIN_STAGE][0].wait, 0);
    input_request_weapon(&scene->inputs[id], WEAPON_PULLER);
    scene_await(scene, EVENT_PICKUP, 1);
    assert_false(inventory_has(&sandbox_tee(scene, id)->arms, WEAPON_PULLER));
    assert_int_equal(sandbox_tee(scene, id)->arms.in_hand, WEAPON_HAMMER);
    scene_await(scene, EVENT_PICKUP, 1);
    assert_true(sandbox_tee(scene, id)->frozen > 0);
    sandbox_destroy(scene);
}

TEST(only_tunings_that_change_a_lap_change_its_leaderboard) {
    const Tunings others = fixture_tunings("bench_time=0 score_limit=3 fov_base=1");
    const Tunings moon = fixture_tunings("gravity=200");
    assert_int_equal(race_tunings_hash(&others), 0);
    assert_int_not_equal(race_tunings_hash(&moon), 0);
}

TEST(racers_spawn_on_the_point_even_if_it_is_taken) {
    for (int32_t solo = 0; solo <= 1; solo++) {
        Sandbox *scene = scene_field("race", NULL);
        scene->map->spawns.count = 1;
        const Spot spawn = scene->map->spawns.items[0];
        const int32_t column = spawn.x / TILE_SIZE;
        fixture_add_mark(scene->map, column, FLOOR_ROW - 1, column, FLOOR_ROW - 1,
                         (Mark){.kind = solo ? MARK_SOLO : MARK_UNFREEZE});
        for (int32_t i = 0; i < 2; i++) {
            sandbox_join(scene, false);
            assert_near(fixed_to_units(scene_await(scene, EVENT_SPAWN, 0.1).at.x), spawn.x, 0);
        }
        scene_run(scene, 1);
        for (PlayerId id = 0; id < 2; id++) {
            assert_near(vec2d_distance(scene_place(scene, id), (Vec2d){spawn.x, STAND}), 0, 0);
        }
        assert_true(sandbox_tee(scene, 0)->solo == solo && sandbox_tee(scene, 1)->solo == solo);

        // Once apart, they collide as any two do.
        scene->inputs[1].move = 1;
        scene_run(scene, 0.3);
        scene->inputs[1].move = -1;
        scene_run(scene, 0.6);
        assert_true(solo ? scene_place(scene, 0).x == spawn.x : scene_place(scene, 0).x < spawn.x);
        sandbox_destroy(scene);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(times_are_those_of_the_real_crossings),
        cmocka_unit_test(no_line_is_too_thin_for_the_fastest_tee),
        cmocka_unit_test(a_restart_takes_one_step_and_forgets_the_lap),
        cmocka_unit_test(a_team_starts_with_its_first_and_finishes_with_its_last),
        cmocka_unit_test(
            a_race_team_is_one_player_on_the_main_stage_and_all_but_spectators_elsewhere),
        cmocka_unit_test(a_team_that_loses_a_member_starts_again),
        cmocka_unit_test(freeze_lasts_three_seconds_and_then_a_held_trigger_fires),
        cmocka_unit_test(a_freeze_tile_renews_once_a_second_and_only_in_a_race),
        cmocka_unit_test(hammer_and_laser_thaw_and_nothing_hurts),
        cmocka_unit_test(a_bounced_laser_thaws_its_owner),
        cmocka_unit_test(deep_freeze_ends_only_at_its_own_tile),
        cmocka_unit_test(only_the_still_teleporter_stops_the_tee_and_releases_hooks_on_it),
        cmocka_unit_test(a_recall_leads_to_the_last_checkpoint_or_a_lower_one_or_the_spawn),
        cmocka_unit_test(a_speedup_accelerates_up_to_its_limit),
        cmocka_unit_test(a_stopper_stops_only_its_own_ways_at_any_speed),
        cmocka_unit_test(a_tee_stands_and_jumps_on_a_stopper),
        cmocka_unit_test(a_hook_passes_a_hook_through_wall),
        cmocka_unit_test(a_solo_tee_is_out_of_reach_of_all_but_itself),
        cmocka_unit_test(a_timed_switch_opens_the_door_of_its_own_stage_for_that_long),
        cmocka_unit_test(pickups_stay_and_act_as_in_ddrace),
        cmocka_unit_test(only_tunings_that_change_a_lap_change_its_leaderboard),
        cmocka_unit_test(racers_spawn_on_the_point_even_if_it_is_taken),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
