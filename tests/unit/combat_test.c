// Weapons, damage, pickups and death.
#include "shared/base/hash.h"
#include "shared/base/memory.h"
#include "shared/sim/terrain.h"
#include "tests/support/scene.h"

enum { SHOOTER, VICTIM };

static Sandbox *duel(double distance, Weapon weapon, const char *tuning) {
    Sandbox *scene = scene_field("dm", tuning);
    sandbox_place(scene, START, STAND);
    sandbox_place(scene, START + distance, STAND);
    scene_arm(scene, SHOOTER, weapon);
    return scene;
}

static int32_t damage_of_one_shot(double distance, Weapon weapon) {
    Sandbox *scene = duel(distance, weapon, "max_health=50");
    scene_fire(scene, SHOOTER, 1, -0.02);
    scene_run(scene, 0.7);
    const int32_t damage = 50 - sandbox_tee(scene, VICTIM)->health;
    sandbox_destroy(scene);
    return damage;
}

TEST(each_weapon_does_its_damage) {
    assert_int_equal(damage_of_one_shot(40, WEAPON_HAMMER), 3);
    assert_int_equal(damage_of_one_shot(70, WEAPON_HAMMER), 0);
    assert_int_equal(damage_of_one_shot(300, WEAPON_PISTOL), 1);
    assert_int_equal(damage_of_one_shot(70, WEAPON_SHOTGUN), 5);
    assert_int_equal(damage_of_one_shot(150, WEAPON_GRENADE), 6);
    assert_int_equal(damage_of_one_shot(790, WEAPON_LASER), 5);
    assert_int_equal(damage_of_one_shot(840, WEAPON_LASER), 0);
    assert_int_equal(damage_of_one_shot(300, WEAPON_PULLER), 0);
    assert_int_equal(damage_of_one_shot(300, WEAPON_NINJA), 9);
}

static int32_t shots_while_held(Weapon weapon, Seconds duration) {
    Sandbox *scene = duel(1000, weapon, NULL);
    scene->inputs[SHOOTER].aim = angle_from_direction(-1, -1);
    button_set(&scene->inputs[SHOOTER].fire, true);
    const int32_t shots = scene_count(scene, EVENT_FIRE, duration);
    sandbox_destroy(scene);
    return shots;
}

TEST(some_weapons_repeat_while_held) {
    assert_int_equal(shots_while_held(WEAPON_HAMMER, 2), 1);
    assert_int_equal(shots_while_held(WEAPON_PISTOL, 2), 1);
    assert_int_equal(shots_while_held(WEAPON_NINJA, 2), 1);
    assert_int_equal(shots_while_held(WEAPON_SHOTGUN, 2), 4);
    assert_int_equal(shots_while_held(WEAPON_LASER, 2), 3);
    assert_int_equal(shots_while_held(WEAPON_GRENADE, 20), 10);
}

TEST(the_pistol_regains_rounds_only_in_hand) {
    Sandbox *scene = duel(1000, WEAPON_PISTOL, NULL);
    sandbox_tee(scene, SHOOTER)->arms.ammo[WEAPON_PISTOL] = 0;
    scene_run(scene, 1.1);
    assert_int_equal(sandbox_tee(scene, SHOOTER)->arms.ammo[WEAPON_PISTOL], 2);
    input_request_weapon(&scene->inputs[SHOOTER], WEAPON_HAMMER);
    scene_run(scene, 2);
    assert_int_equal(sandbox_tee(scene, SHOOTER)->arms.ammo[WEAPON_PISTOL], 2);
    sandbox_destroy(scene);
}

TEST(switching_waits_for_the_reload) {
    Sandbox *scene = duel(1000, WEAPON_LASER, NULL);
    scene_fire(scene, SHOOTER, 0, -1);
    const uint32_t fired = scene_await(scene, EVENT_FIRE, 0.1).step;
    input_request_weapon(&scene->inputs[SHOOTER], WEAPON_HAMMER);
    assert_int_equal(scene_await(scene, EVENT_SWITCH, 1).step - fired, 48);
    input_request_weapon(&scene->inputs[SHOOTER], WEAPON_GRENADE);
    assert_int_equal(scene_count(scene, EVENT_SWITCH, 1), 0);
    sandbox_destroy(scene);
}

TEST(the_ninja_is_forced_and_then_wears_off) {
    Sandbox *scene = duel(1000, WEAPON_NINJA, NULL);
    input_request_weapon(&scene->inputs[SHOOTER], WEAPON_HAMMER);
    scene_run(scene, 14.9);
    assert_int_equal(sandbox_tee(scene, SHOOTER)->arms.in_hand, WEAPON_NINJA);
    scene_run(scene, 0.2);
    assert_int_equal(sandbox_tee(scene, SHOOTER)->arms.in_hand, WEAPON_HAMMER);
    sandbox_destroy(scene);
}

TEST(a_laser_bounces_once_after_a_pause) {
    Sandbox *scene = duel(-100, WEAPON_LASER, NULL);
    scene_fill(scene, START / TILE_SIZE + 5, 0, START / TILE_SIZE + 5, 99, TILE_UNHOOKABLE);
    scene_fire(scene, SHOOTER, 1, 0);
    const uint32_t fired = scene_await(scene, EVENT_BEAM, 0.1).step;
    const Event hit = scene_await(scene, EVENT_HIT, 1);
    assert_int_equal(hit.step - fired, 10);
    assert_int_equal(hit.tee, VICTIM);
    assert_int_equal(sandbox_tee(scene, SHOOTER)->health, 10);
    sandbox_destroy(scene);
}

static void check_laser_damage(int32_t armor, int32_t health_after, int32_t armor_after) {
    Sandbox *scene = duel(300, WEAPON_LASER, NULL);
    sandbox_tee(scene, VICTIM)->armor = armor;
    scene_fire(scene, SHOOTER, 1, 0);
    sandbox_step(scene);
    assert_int_equal(sandbox_tee(scene, VICTIM)->health, health_after);
    assert_int_equal(sandbox_tee(scene, VICTIM)->armor, armor_after);
    sandbox_destroy(scene);
}

TEST(armour_takes_all_but_one_point) {
    check_laser_damage(0, 5, 0);
    check_laser_damage(10, 9, 6);
    check_laser_damage(2, 7, 0);
}

TEST(a_blast_fades_with_distance_and_is_halved_for_its_owner) {
    static const struct {
        double distance;
        int32_t damage;
    } CASES[] = {{40, 6}, {90, 3}, {118, 1}, {122, 0}};
    for (int32_t i = 0; i < COUNT_OF(CASES); i++) {
        Sandbox *scene = duel(CASES[i].distance, WEAPON_GRENADE, NULL);
        scene_fire(scene, SHOOTER, 0, 1);
        scene_await(scene, EVENT_EXPLOSION, 0.1);
        assert_int_equal(sandbox_tee(scene, SHOOTER)->health, 7);
        assert_int_equal(sandbox_tee(scene, VICTIM)->health, 10 - CASES[i].damage);
        assert_int_equal(scene_speed(scene, VICTIM).x > 0, CASES[i].damage > 0);
        sandbox_destroy(scene);
    }
}

TEST(a_dead_tee_is_debris_until_it_respawns) {
    Sandbox *scene = duel(300, WEAPON_LASER, "laser_damage=10");
    scene->inputs[VICTIM].move = 1;
    scene_fire(scene, SHOOTER, 1, 0);
    const Event kill = scene_await(scene, EVENT_KILL, 0.1);
    assert_true(kill.tee == VICTIM && kill.other == SHOOTER && kill.weapon == WEAPON_LASER);
    assert_int_equal(scene_player(scene, SHOOTER)->score, 1);
    const Vec2d grave = scene_place(scene, VICTIM);
    scene_run(scene, 1);
    assert_int_equal(sandbox_tee(scene, VICTIM)->state, TEE_DEAD);
    assert_int_equal(sandbox_tee(scene, VICTIM)->dead_for, 61);
    assert_true(vec2d_distance(scene_place(scene, VICTIM), grave) == 0);
    assert_int_equal(scene_await(scene, EVENT_SPAWN, 3).step - kill.step, 180);
    const Tee *tee = sandbox_tee(scene, VICTIM);
    assert_true(tee->health == 10 && tee->armor == 0 && tee->arms.in_hand == WEAPON_PISTOL);
    assert_int_equal(tee->arms.owned, 1 << WEAPON_HAMMER | 1 << WEAPON_PISTOL);
    sandbox_destroy(scene);
}

TEST(fire_respawns_early_but_not_after_the_kill_command) {
    Sandbox *scene = duel(300, WEAPON_LASER, "laser_damage=10");
    scene_fire(scene, SHOOTER, 1, 0);
    const uint32_t died = scene_await(scene, EVENT_KILL, 0.1).step;
    button_set(&scene->inputs[VICTIM].fire, true);
    const uint32_t back = scene_await(scene, EVENT_SPAWN, 3).step;
    assert_int_equal(back - died, 30);
    assert_int_equal(scene_command(scene, COMMAND_KILL, VICTIM, 0), COMMAND_DONE);
    assert_int_equal(scene_await(scene, EVENT_SPAWN, 4).step - back, 180);
    assert_int_equal(scene_player(scene, VICTIM)->score, -1);
    sandbox_destroy(scene);
}

TEST(a_tee_spawns_far_from_the_others) {
    Sandbox *scene = scene_field("dm", NULL);
    sandbox_place(scene, 60, STAND);
    const PlayerId second = sandbox_join(scene, false);
    sandbox_step(scene);
    assert_near(scene_place(scene, second).x, 560, 0);
    sandbox_destroy(scene);
}

TEST(death_tiles_and_the_void_kill) {
    Sandbox *scene = duel(1000, WEAPON_HAMMER, NULL);
    scene_fill(scene, START / TILE_SIZE + 3, FLOOR_ROW - 1, START / TILE_SIZE + 3, FLOOR_ROW - 1,
               TILE_DEATH);
    scene->inputs[SHOOTER].move = 1;
    assert_int_equal(scene_await(scene, EVENT_KILL, 1).weapon, WEAPON_NONE);
    assert_int_equal(scene_player(scene, SHOOTER)->score, -1);
    scene_fill(scene, 120, FLOOR_ROW, 199, 99, TILE_AIR);
    assert_near(fixed_to_units(scene_await(scene, EVENT_DEATH, 5).at.y), 300 * TILE_SIZE, 100);
    sandbox_destroy(scene);
}

TEST(pickups_go_to_who_can_use_them_and_come_back) {
    Sandbox *scene = duel(1000, WEAPON_PISTOL, NULL);
    *LIST_ADD(scene->map->pickups) = (Spot){START + 30, STAND, .kind = PICKUP_HEALTH};
    assert_int_equal(scene_count(scene, EVENT_PICKUP, 1), 0);
    sandbox_tee(scene, SHOOTER)->health = 5;
    const uint32_t first = scene_await(scene, EVENT_PICKUP, 0.1).step;
    assert_int_equal(scene_await(scene, EVENT_PICKUP, 16).step - first, 900);
    assert_int_equal(sandbox_tee(scene, SHOOTER)->health, 7);
    sandbox_destroy(scene);
}

TEST(a_tee_may_carry_nothing_until_it_finds_something) {
    static const char *const ROWS[] = {"#........#", "#@......1#", "##########"};
    Sandbox *scene =
        scene_of_rows(ROWS, COUNT_OF(ROWS), "dm", "hammer_at_spawn=0 pistol_at_spawn=0");
    const PlayerId id = sandbox_join(scene, false);
    sandbox_step(scene);
    scene_fire(scene, id, 1, 0);
    assert_int_equal(scene_count(scene, EVENT_FIRE, 0.5), 0);
    assert_int_equal(sandbox_tee(scene, id)->arms.in_hand, WEAPON_NONE);
    scene->inputs[id].move = 1;
    scene_await(scene, EVENT_PICKUP, 1);
    assert_int_equal(sandbox_tee(scene, id)->arms.in_hand, WEAPON_HAMMER);
    sandbox_destroy(scene);
}

TEST(the_ninja_first_appears_after_90_seconds) {
    static const char *const ROWS[] = {"#..#", "#@7#", "####"};
    Sandbox *scene = scene_of_rows(ROWS, COUNT_OF(ROWS), "dm", NULL);
    sandbox_join(scene, false);
    assert_int_equal(scene_await(scene, EVENT_PICKUP, 100).step, 5400);
    sandbox_destroy(scene);
}

TEST(nothing_slips_between_tiles_that_touch_at_a_corner) {
    for (int32_t turn = 0; turn < 4; turn++) {
        const int32_t dx = turn % 2 == 0 ? 1 : -1;
        const int32_t dy = turn < 2 ? 1 : -1;
        Sandbox *scene = scene_field("dm", "gravity=0 pistol_fall=0");
        const int32_t column = 100 - (dx == dy ? 1 : 0);
        scene_fill(scene, column, 40, column, 40, TILE_SOLID);
        scene_fill(scene, 199 - column, 39, 199 - column, 39, TILE_SOLID);
        const Vec corner = {100 * TILE, 40 * TILE};
        const PlayerId id = sandbox_place(scene, START - 128 * dx, 40 * TILE_SIZE - 128 * dy);
        scene_fire(scene, id, dx, dy);
        assert_true(
            vec_shorter_than(vec_sub(scene_await(scene, EVENT_IMPACT, 0.5).at, corner), UNIT));
        scene_hook(scene, id, dx, dy);
        scene_await(scene, EVENT_HOOK_WALL, 0.5);
        assert_true(vec_shorter_than(vec_sub(sandbox_tee(scene, id)->hook.tip, corner), UNIT));
        sandbox_destroy(scene);
    }
}

TEST(a_tee_between_a_corner_and_another_tee_stays_out_of_the_wall) {
    Sandbox *scene = duel(0, WEAPON_HAMMER, "time_limit=0 bench_time=0");
    scene_fill(scene, 100, 40, 101, 41, TILE_SOLID);
    Random random = {.seed = 3};
    for (int32_t trial = 0; trial < 20000; trial++) {
        for (PlayerId id = 0; id < 2; id++) {
            Tee *tee = sandbox_tee(scene, id);
            do {
                scene_move(scene, id, START + random_real(&random, -60, 40),
                           40 * TILE_SIZE + random_real(&random, -60, 40));
            } while (!terrain_fits(scene->map, TEE_SHAPE, tee->position));
            tee->velocity =
                vec_from_units(random_real(&random, -20, 60), random_real(&random, -20, 60));
        }
        sandbox_step(scene);
        require(terrain_fits(scene->map, TEE_SHAPE, sandbox_tee(scene, 0)->position));
        require(terrain_fits(scene->map, TEE_SHAPE, sandbox_tee(scene, 1)->position));
    }
    sandbox_destroy(scene);
}

TEST(only_an_endless_hook_holds_a_tee_for_long) {
    for (int32_t is_endless = 0; is_endless < 2; is_endless++) {
        Sandbox *scene = duel(300, WEAPON_HAMMER, is_endless ? "endless_hook=1" : NULL);
        scene_hook(scene, SHOOTER, 1, 0);
        scene_await(scene, EVENT_HOOK_TEE, 0.2);
        scene_run(scene, 70);
        assert_int_equal(sandbox_tee(scene, SHOOTER)->hook.state == HOOK_ON_TEE, is_endless);
        sandbox_destroy(scene);
    }
}

TEST(a_hook_lets_go_of_a_tee_that_dies) {
    Sandbox *scene = duel(300, WEAPON_HAMMER, NULL);
    scene_hook(scene, SHOOTER, 1, 0);
    scene_await(scene, EVENT_HOOK_TEE, 0.2);
    scene_command(scene, COMMAND_KILL, VICTIM, 0);
    sandbox_step(scene);
    assert_int_equal(sandbox_tee(scene, SHOOTER)->hook.state, HOOK_IDLE);
    sandbox_destroy(scene);
}

// The victim runs to the right, and the shot goes straight down at where it was `steps_ago`.
static bool laser_hits_past_position(int32_t steps_ago, int32_t claimed_steps) {
    Sandbox *scene = duel(-300, WEAPON_LASER, NULL);
    scene->inputs[VICTIM].move = -1;
    scene_run(scene, 1);
    const double then = scene_place(scene, VICTIM).x;
    scene_run(scene, steps_ago * STEP_SECONDS);
    scene_move(scene, SHOOTER, then, STAND - 300);
    scene->inputs[SHOOTER].lag = claimed_steps * LAG_PER_STEP;
    scene_fire(scene, SHOOTER, 0, 1);
    const bool hit = scene_count(scene, EVENT_HIT, STEP_SECONDS) > 0;
    sandbox_destroy(scene);
    return hit;
}

TEST(lag_compensation_reaches_300_ms_back) {
    assert_true(laser_hits_past_position(0, 0));
    assert_false(laser_hits_past_position(11, 0));
    assert_true(laser_hits_past_position(11, 11));
    assert_true(laser_hits_past_position(18, 18));
    assert_false(laser_hits_past_position(22, 22));
    assert_true(laser_hits_past_position(18, 60));
}

TEST(hook_hammer_and_puller_are_compensated_too) {
    static const Weapon WEAPONS[] = {WEAPON_NONE, WEAPON_HAMMER, WEAPON_PULLER};
    for (int32_t trial = 0; trial < 2 * COUNT_OF(WEAPONS); trial++) {
        const Weapon weapon = WEAPONS[trial / 2];
        const bool compensated = trial % 2 == 0;
        Sandbox *scene = duel(-300, weapon == WEAPON_NONE ? WEAPON_HAMMER : weapon, NULL);
        scene->inputs[VICTIM].move = -1;
        scene_run(scene, 1);
        const double then = scene_place(scene, VICTIM).x;
        scene_run(scene, 0.25);
        // The hook flies for two more steps, and keeps its lag while it does.
        scene_move(scene, SHOOTER, then - (weapon == WEAPON_NONE ? 17 : 0),
                   STAND - (weapon == WEAPON_HAMMER ? 50 : 200));
        scene->inputs[SHOOTER].lag = compensated ? 15 * LAG_PER_STEP : 0;
        (weapon == WEAPON_NONE ? scene_hook : scene_fire)(scene, SHOOTER, 0, 1);
        assert_int_equal(
            scene_count(scene, weapon == WEAPON_NONE ? EVENT_HOOK_TEE : EVENT_HIT, 0.1),
            compensated);
        sandbox_destroy(scene);
    }
}

TEST(a_predicted_step_knocks_but_does_not_hurt) {
    Sandbox *scene = duel(40, WEAPON_HAMMER, NULL);
    scene_fire(scene, SHOOTER, 1, 0);
    const IdSet local = {{1 << SHOOTER}};
    world_step(&scene->world, &(StepParams){scene->inputs, &scene->history, &local, 0},
               &scene->events);
    assert_true(scene_speed(scene, VICTIM).y < -300);
    assert_int_equal(sandbox_tee(scene, VICTIM)->health, 10);
    sandbox_destroy(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_weapon_does_its_damage),
        cmocka_unit_test(some_weapons_repeat_while_held),
        cmocka_unit_test(the_pistol_regains_rounds_only_in_hand),
        cmocka_unit_test(switching_waits_for_the_reload),
        cmocka_unit_test(the_ninja_is_forced_and_then_wears_off),
        cmocka_unit_test(a_laser_bounces_once_after_a_pause),
        cmocka_unit_test(armour_takes_all_but_one_point),
        cmocka_unit_test(a_blast_fades_with_distance_and_is_halved_for_its_owner),
        cmocka_unit_test(a_dead_tee_is_debris_until_it_respawns),
        cmocka_unit_test(fire_respawns_early_but_not_after_the_kill_command),
        cmocka_unit_test(a_tee_spawns_far_from_the_others),
        cmocka_unit_test(death_tiles_and_the_void_kill),
        cmocka_unit_test(pickups_go_to_who_can_use_them_and_come_back),
        cmocka_unit_test(a_tee_may_carry_nothing_until_it_finds_something),
        cmocka_unit_test(the_ninja_first_appears_after_90_seconds),
        cmocka_unit_test(nothing_slips_between_tiles_that_touch_at_a_corner),
        cmocka_unit_test(a_tee_between_a_corner_and_another_tee_stays_out_of_the_wall),
        cmocka_unit_test(only_an_endless_hook_holds_a_tee_for_long),
        cmocka_unit_test(a_hook_lets_go_of_a_tee_that_dies),
        cmocka_unit_test(lag_compensation_reaches_300_ms_back),
        cmocka_unit_test(hook_hammer_and_puller_are_compensated_too),
        cmocka_unit_test(a_predicted_step_knocks_but_does_not_hurt),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
