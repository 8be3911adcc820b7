// The hook and the weapons on DDNet's maps, against DDNet's figures.
#include "shared/sim/map_rules.h"
#include "shared/sim/projectile.h"
#include "tests/unit/ddnet_course.h"

#define WEIGHTLESS "tune gravity 0\ntune air_friction 1\n"

// The state of a hook that is thrown from a cell, once it has stopped flying.
static Hook throw_hook(Sandbox *scene, PlayerId id, Area from, double aim_x, double aim_y) {
    button_set(&scene->inputs[id].hook, false);
    scene_move(scene, id, x_of(from.left), y_of(from.low));
    scene_hook(scene, id, aim_x, aim_y);
    do {
        sandbox_step(scene);
    } while (sandbox_tee(scene, id)->hook.state == HOOK_FLYING);
    return sandbox_tee(scene, id)->hook;
}

// For each of the four ways to the cell (0, 20): whether a hook passes it and holds a wall beyond.
// Releases the course.
static int32_t ways_that_pass(Course *course) {
    static const int32_t WAYS[][3] = {
        {WAY_LEFT, -1, 0}, {WAY_RIGHT, 1, 0}, {WAY_UP, 0, 1}, {WAY_DOWN, 0, -1}};
    for (int32_t i = 0; i < COUNT_OF(WAYS); i++) {
        put(course, GAME, at(5 * WAYS[i][1], 20 + 5 * WAYS[i][2]), SOLID);
    }
    Sandbox *scene = course_play(course);
    const PlayerId id = stand(scene, 0);
    int32_t ways = 0;
    for (int32_t i = 0; i < COUNT_OF(WAYS); i++) {
        const int32_t across = WAYS[i][1];
        const int32_t up = WAYS[i][2];
        const Hook hook = throw_hook(scene, id, at(-3 * across, 20 - 3 * up), across, -up);
        const double beyond =
            vec2d_distance(vec2d_from_position(hook.tip), (Vec2d){x_of(0), y_of(20)});
        ways |= hook.state == HOOK_ON_WALL && beyond > 100 ? WAYS[i][0] : 0;
    }
    sandbox_destroy(scene);
    return ways;
}

TEST(hooks_pass_walls_and_are_turned_away_by_direction) {
    static const struct {
        uint8_t game, front, flags;
        int32_t ways;
    } CASES[] = {
        {SOLID, AIR, 0, 0},
        {SOLID, 5, 0, ALL_WAYS},
        {UNHOOKABLE, 66, 0, ALL_WAYS},
        {AIR, 5, 0, ALL_WAYS},
        {AIR, 66, 0, 0},
        {66, AIR, 0, 0},
        {SOLID, 67, TURN_0, WAY_UP},
        {SOLID, 67, TURN_90, WAY_RIGHT},
        {SOLID, 67, TURN_180, WAY_DOWN},
        {SOLID, 67, TURN_270, WAY_LEFT},
        {AIR, 67, TURN_0, ALL_WAYS & ~WAY_DOWN},
        {AIR, 67, TURN_90, ALL_WAYS & ~WAY_LEFT},
        {4, AIR, 0, ALL_WAYS},
    };
    for (int32_t i = 0; i < COUNT_OF(CASES); i++) {
        Course *course = course_create(WEIGHTLESS);
        put(course, GAME, at(0, 20), CASES[i].game);
        put(course, FRONT, at(0, 20), CASES[i].front, CASES[i].flags);
        assert_int_equal(ways_that_pass(course), CASES[i].ways);
    }
}

TEST(old_hook_through_opens_a_wall_from_its_side_by_the_main_axis) {
    Course *course = course_create(WEIGHTLESS);
    put(course, GAME, at(0, 20), SOLID);
    put(course, GAME, at(-1, 20), 6);
    assert_int_equal(ways_that_pass(course), WAY_RIGHT);

    course = course_create(WEIGHTLESS);
    put(course, GAME, ((Area){0, 5, 0, 35}), SOLID);
    put(course, FRONT, ((Area){-1, 5, -1, 35}), 6);
    Sandbox *scene = course_play(course);
    const PlayerId id = stand(scene, -5);
    assert_int_equal(throw_hook(scene, id, at(-3, 20), 1, -0.9).state, HOOK_IDLE);
    assert_int_equal(throw_hook(scene, id, at(-3, 20), 0.9, -1).state, HOOK_ON_WALL);
    sandbox_destroy(scene);
}

TEST(a_hook_teleporter_gives_the_full_reach_from_its_exit) {
    Course *course = course_create(WEIGHTLESS);
    put(course, TELE, at(8, 20), 1, 15);
    put(course, TELE, at(30, 40), 1, 27);
    put(course, GAME, at(41, 40), SOLID);
    put(course, GAME, at(17, 40), SOLID);
    Sandbox *scene = course_play(course);
    const PlayerId id = stand(scene, 0);
    assert_int_equal(throw_hook(scene, id, at(12, 20), -1, 0).state, HOOK_IDLE); // 400 units
    const Hook hook = throw_hook(scene, id, at(0, 20), 1, 0);
    assert_int_equal(hook.state, HOOK_ON_WALL);
    assert_near(vec2d_from_position(hook.tip).x, x_of(41) - 16, 0.1);
    sandbox_destroy(scene);
}

// Two tees, of which the first has touched that tile.
static Sandbox *pair_with(const char *commands, int32_t role, uint8_t tile, uint8_t delay) {
    Course *course = course_create(commands);
    if (role == SWITCH) {
        put(course, SWITCH, at(-9, 9), 0, tile, 0, delay);
    } else {
        put(course, role, at(-9, 9), tile);
    }
    Sandbox *scene = course_play(course);
    stand(scene, 0);
    stand(scene, 4);
    touch(scene, 0, -9, 9);
    return scene;
}

static double seconds_held(Sandbox *scene, PlayerId holder, double aim_x) {
    scene_hook(scene, holder, aim_x, 0);
    int32_t steps = 0;
    for (int32_t i = 0; i < 5 * STEPS_PER_SECOND; i++) {
        sandbox_step(scene);
        steps += sandbox_tee(scene, holder)->hook.state == HOOK_ON_TEE;
    }
    sandbox_destroy(scene);
    return steps * STEP;
}

TEST(the_endless_hook_lifts_the_limit_of_60_ticks) {
    assert_near(seconds_held(pair_with(NULL, GAME, 18, 0), 0, 1), 60 * TICK, STEP / 2);
    assert_between(seconds_held(pair_with(NULL, GAME, 17, 0), 0, 1), 4.9, 5);
    assert_near(seconds_held(pair_with(NULL, GAME, 17, 0), 1, -1), 60 * TICK, STEP / 2);
    assert_between(seconds_held(pair_with(NULL, FRONT, 73, 0), 1, -1), 4.9, 5);
    assert_between(seconds_held(pair_with("sv_endless_drag 1", GAME, AIR, 0), 1, -1), 4.9, 5);
    assert_near(seconds_held(pair_with("tune hook_duration 2.05", GAME, AIR, 0), 1, -1), 2,
                STEP / 2);
}

TEST(a_tee_that_cannot_hook_others_can_still_be_hooked) {
    assert_near(seconds_held(pair_with(NULL, GAME, 91, 0), 0, 1), 0, 0);
    assert_between(seconds_held(pair_with(NULL, GAME, 91, 0), 1, -1), 1, 2);
    assert_between(seconds_held(pair_with(NULL, GAME, 107, 0), 0, 1), 1, 2);
    assert_near(seconds_held(pair_with(NULL, GAME, 75, 0), 1, -1), 0, 0);
}

static bool walks_through(Sandbox *scene, PlayerId walker) {
    const PlayerId other = 1 - walker;
    const double before = scene_place(scene, other).x;
    scene->inputs[walker].move = walker == 0 ? 1 : -1;
    scene_run(scene, 1);
    const bool untouched = scene_place(scene, other).x == before;
    sandbox_destroy(scene);
    return untouched;
}

TEST(tees_pass_if_either_has_collision_off) {
    assert_true(walks_through(pair_with(NULL, GAME, 88, 0), 0));
    assert_true(walks_through(pair_with(NULL, GAME, 88, 0), 1));
    assert_false(walks_through(pair_with(NULL, GAME, 104, 0), 0));
    assert_true(walks_through(pair_with(NULL, GAME, 72, 0), 0));
}

static bool hits(Sandbox *scene, Weapon weapon) {
    scene_move(scene, 1, x_of(0) + (weapon == WEAPON_HAMMER ? 50 : 200), STAND);
    scene_arm(scene, 0, weapon);
    scene_fire(scene, 0, 1, 0);
    const bool hit = scene_count(scene, EVENT_HIT, 0.6) > 0;
    sandbox_destroy(scene);
    return hit;
}

TEST(hitting_others_is_switched_for_all_weapons_or_for_one) {
    static const Weapon WEAPONS[] = {WEAPON_HAMMER, WEAPON_PISTOL, WEAPON_PULLER, WEAPON_GRENADE,
                                     WEAPON_LASER};
    static const uint8_t DELAYS[] = {0, 3, 2, 3, 4};
    for (int32_t i = 0; i < COUNT_OF(WEAPONS); i++) {
        assert_true(hits(pair_with(NULL, GAME, 19, 0), WEAPONS[i]));
        assert_false(hits(pair_with(NULL, GAME, 20, 0), WEAPONS[i]));
        assert_false(hits(pair_with(NULL, GAME, 74, 0), WEAPONS[i]));
        assert_true(hits(pair_with("sv_hit 0", SWITCH, 19, DELAYS[i]), WEAPONS[i]));
        assert_false(hits(pair_with(NULL, SWITCH, 20, DELAYS[i]), WEAPONS[i]));
        assert_true(hits(pair_with(NULL, SWITCH, 20, DELAYS[i] == 0 ? 2 : 0), WEAPONS[i]));
    }
}

TEST(with_hitting_off_ones_own_blast_and_bounced_beam_still_act) {
    for (int32_t i = 0; i < 2; i++) {
        Sandbox *scene = pair_with(NULL, GAME, 20, 0);
        scene_move(scene, 0, x_of(0), y_of(1));
        scene_arm(scene, 0, i == 0 ? WEAPON_GRENADE : WEAPON_PULLER);
        scene_fire(scene, 0, 0, 1);
        assert_int_equal(scene_await(scene, EVENT_HIT, 0.5).tee, 0);
        sandbox_destroy(scene);
    }
}

TEST(the_old_laser_spares_its_owner_and_pulls_toward_them) {
    for (int32_t is_old = 0; is_old < 2; is_old++) {
        Course *course = course_create(WEIGHTLESS);
        put(course, GAME, line(5), SOLID);
        put(course, GAME, at(-9, 9), is_old ? 71 : AIR);
        Sandbox *scene = course_play(course);
        const PlayerId owner = sandbox_place(scene, x_of(0), y_of(5));
        const PlayerId other = sandbox_place(scene, x_of(-3), y_of(5));
        scene_arm(scene, owner, WEAPON_PULLER);
        scene_fire(scene, owner, 1, 0);
        scene_run(scene, 0.1);
        scene_move(scene, owner, x_of(is_old ? -3 : 0), y_of(is_old ? 10 : 5));
        assert_int_equal(scene_await(scene, EVENT_HIT, 0.5).tee, is_old ? other : owner);
        assert_near(scene_speed(scene, other).y, is_old ? -500 : 0, 0.1);
        sandbox_destroy(scene);
    }
}

static Sandbox *walled_pair(const char *mode, bool is_classic) {
    Sandbox *scene =
        is_classic ? course_play_in(course_create(NULL), mode) : scene_field(mode, NULL);
    scene_fill(scene, COLUMN + 1, ROW - 3, COLUMN + 1, ROW, TILE_SOLID);
    sandbox_place(scene, x_of(0) + 1, STAND);
    sandbox_place(scene, x_of(2) - 2, STAND);
    scene_run(scene, 4); // past a match's countdown
    scene_move(scene, 0, x_of(0) + 1, STAND);
    scene_move(scene, 1, x_of(2) - 2, STAND);
    return scene;
}

TEST(ddnets_hammer_and_pistol_are_for_races_on_its_maps) {
    static const struct {
        const char *mode;
        bool is_classic, is_ddnet;
    } CASES[] = {{"race", true, true}, {"dm", true, false}, {"race", false, false}};
    for (int32_t i = 0; i < COUNT_OF(CASES); i++) {
        Sandbox *scene = walled_pair(CASES[i].mode, CASES[i].is_classic);
        scene_arm(scene, 0, WEAPON_HAMMER);
        scene_fire(scene, 0, 1, 0);
        assert_int_equal(scene_count(scene, EVENT_HIT, 0.5), CASES[i].is_ddnet);

        scene_move(scene, 0, x_of(0), y_of(20));
        scene_arm(scene, 0, WEAPON_PISTOL);
        scene_fire(scene, 0, 1, 0);
        sandbox_step(scene);
        const Projectile *shot = &sandbox_state(scene)->projectiles[0];
        Rules scratch;
        const Rules *rules = rules_for_shot(&scene->world.rules, scene->map, shot, &scratch);
        const Vec2d flown = vec2d_from_position(
            vec_sub(projectile_position(rules, shot, 0, 1 + STEPS_PER_SECOND), shot->origin));
        assert_near(flown.x, CASES[i].is_ddnet ? 1400 : 2200, 0.1);
        assert_near(flown.y, CASES[i].is_ddnet ? 0 : 605, 1);
        sandbox_destroy(scene);
    }
}

TEST(a_blast_pushes_by_12_within_48_and_a_push_under_2_is_dropped) {
    const double distances[] = {40, 91.5, 119, 122};
    const double pushes[] = {12, 6, 12 * 16 / 87.0, 0};
    for (int32_t i = 0; i < COUNT_OF(distances); i++) {
        Sandbox *scene = course_play(
            course_create(WEIGHTLESS "tune grenade_speed 0\ntune grenade_lifetime 0.1"));
        const PlayerId id = sandbox_place(scene, x_of(0), y_of(20));
        scene_arm(scene, id, WEAPON_GRENADE);
        scene_fire(scene, id, 1, 0);
        sandbox_step(scene);
        scene_move(scene, id, x_of(0) + 21 - distances[i], y_of(20));
        scene_await(scene, EVENT_EXPLOSION, 0.1);
        assert_near(-scene_speed(scene, id).x * TICK, pushes[i], 0.01);
        sandbox_destroy(scene);
    }
}

TEST(a_shot_keeps_the_zone_where_it_began) {
    Course *course =
        course_create(WEIGHTLESS "tune_zone 1 gun_speed 500\ntune_zone 1 gun_curvature "
                                 "10\ntune_zone 1 grenade_fire_delay 100");
    put(course, TUNE, ((Area){0, 0, 0, 10}), 1, 68);
    Sandbox *scene = course_play(course);
    const PlayerId id = sandbox_place(scene, x_of(0), FLOOR - 250);
    scene_fire(scene, id, 1, 0);
    // It has dropped 10 × d² / 10,000 = 250 after 500 units.
    assert_near(vec2d_from_position(scene_await(scene, EVENT_IMPACT, 1.1).at).x, x_of(0) + 21 + 500,
                1);
    scene_arm(scene, id, WEAPON_GRENADE);
    button_set(&scene->inputs[id].fire, true);
    scene->inputs[id].aim = TURN * 7 / 8;
    assert_int_equal(scene_count(scene, EVENT_FIRE, 1), 10);
    sandbox_destroy(scene);
}

TEST(a_grenade_dies_with_its_owner) {
    Course *course = course_create(NULL);
    put(course, GAME, line(1), 33);
    put(course, GAME, line(90), 34);
    Sandbox *scene = course_play(course);
    const PlayerId runner = stand(scene, 0);
    const PlayerId id = stand(scene, -20);
    scene->inputs[runner].move = 1; // so that a spawn clears nothing
    scene_await(scene, EVENT_LAP_START, 1);
    scene_arm(scene, id, WEAPON_GRENADE);
    scene_fire(scene, id, 0, -1);
    sandbox_step(scene);
    scene_command(scene, COMMAND_KILL, id, 0);
    assert_int_equal(scene_count(scene, EVENT_EXPLOSION, 3), 0);
    sandbox_destroy(scene);
}

static Sandbox *range_with_shot_teleporter(Weapon weapon) {
    Course *course = course_create(WEIGHTLESS);
    put(course, TELE, at(5, 20), 1, 14);
    put(course, TELE, at(-10, 20), 1, 27);
    Sandbox *scene = course_play(course);
    scene_arm(scene, sandbox_place(scene, x_of(0), y_of(20)), weapon);
    scene_fire(scene, 0, 1, 0);
    return scene;
}

TEST(a_shot_starts_afresh_from_the_exit_and_a_beam_goes_on_to_hit_its_owner) {
    Sandbox *scene = range_with_shot_teleporter(WEAPON_PISTOL);
    scene_run(scene, 0.15);
    const Projectile *shot = &sandbox_state(scene)->projectiles[0];
    assert_near(vec2d_from_position(shot->origin).x, x_of(-10), 0);
    assert_int_equal(shot->angle, 0);
    scene_run(scene, 1.8);
    assert_int_equal(sandbox_state(scene)->projectile_count, 1);
    scene_run(scene, 0.1);
    assert_int_equal(sandbox_state(scene)->projectile_count, 0);
    sandbox_destroy(scene);

    scene = range_with_shot_teleporter(WEAPON_LASER);
    sandbox_step(scene);
    assert_near((double)sandbox_state(scene)->projectiles[0].reach / UNIT, 800 - 144, 0.1);
    assert_int_equal(scene_await(scene, EVENT_HIT, 0.3).tee, 0);
    sandbox_destroy(scene);
}

typedef struct {
    uint8_t gun;
    Weapon weapon;
    int32_t role;
    uint8_t wall, delay;
    bool moves;
} TeleportCase;

TEST(a_teleport_gun_takes_its_owner_to_a_marked_wall) {
    static const TeleportCase CASES[] = {
        {96, WEAPON_PISTOL, FRONT, 98, 0, true},   {112, WEAPON_GRENADE, FRONT, 98, 0, true},
        {128, WEAPON_LASER, FRONT, 99, 0, true},   {96, WEAPON_LASER, FRONT, 98, 0, false},
        {97, WEAPON_PISTOL, FRONT, 98, 0, false},  {96, WEAPON_PISTOL, FRONT, AIR, 0, false},
        {96, WEAPON_PISTOL, SWITCH, 99, 1, true},  {96, WEAPON_PISTOL, SWITCH, 98, 0, true},
        {96, WEAPON_PISTOL, SWITCH, 98, 3, false},
    };
    for (const TeleportCase *one = CASES; one < CASES + COUNT_OF(CASES); one++) {
        Course *course = course_create(WEIGHTLESS "tune explosion_strength 0");
        put(course, GAME, at(-9, 9), one->gun);
        put(course, GAME, line(10), SOLID);
        if (one->role == FRONT) {
            put(course, FRONT, line(10), one->wall);
        } else {
            put(course, SWITCH, line(10), 0, one->wall, 0, one->delay);
        }
        Sandbox *scene = course_play(course);
        const PlayerId id = sandbox_place(scene, x_of(0), y_of(10));
        touch(scene, id, -9, 9);
        set_speed(scene, id, 0, -60);
        scene_arm(scene, id, one->weapon);
        scene_fire(scene, id, 1, 0);
        assert_int_equal(scene_count(scene, EVENT_TELEPORT, 0.6), one->moves);
        assert_near(scene_place(scene, id).x, one->moves ? x_of(9) + 1 : x_of(0), 0.01);
        assert_near(scene_speed(scene, id).y, one->moves && one->wall == 98 ? 0 : -60, 0.1);
        sandbox_destroy(scene);
    }
}

TEST(a_teleport_gun_takes_its_owner_to_the_tee_that_it_hits) {
    Sandbox *scene = pair_with(NULL, GAME, 96, 0);
    scene_fire(scene, 0, 1, 0);
    scene_await(scene, EVENT_TELEPORT, 0.2);
    assert_near(scene_place(scene, 0).x, x_of(4), 0.01);
    sandbox_destroy(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hooks_pass_walls_and_are_turned_away_by_direction),
        cmocka_unit_test(old_hook_through_opens_a_wall_from_its_side_by_the_main_axis),
        cmocka_unit_test(a_hook_teleporter_gives_the_full_reach_from_its_exit),
        cmocka_unit_test(the_endless_hook_lifts_the_limit_of_60_ticks),
        cmocka_unit_test(a_tee_that_cannot_hook_others_can_still_be_hooked),
        cmocka_unit_test(tees_pass_if_either_has_collision_off),
        cmocka_unit_test(hitting_others_is_switched_for_all_weapons_or_for_one),
        cmocka_unit_test(with_hitting_off_ones_own_blast_and_bounced_beam_still_act),
        cmocka_unit_test(the_old_laser_spares_its_owner_and_pulls_toward_them),
        cmocka_unit_test(ddnets_hammer_and_pistol_are_for_races_on_its_maps),
        cmocka_unit_test(a_blast_pushes_by_12_within_48_and_a_push_under_2_is_dropped),
        cmocka_unit_test(a_shot_keeps_the_zone_where_it_began),
        cmocka_unit_test(a_grenade_dies_with_its_owner),
        cmocka_unit_test(a_shot_starts_afresh_from_the_exit_and_a_beam_goes_on_to_hit_its_owner),
        cmocka_unit_test(a_teleport_gun_takes_its_owner_to_a_marked_wall),
        cmocka_unit_test(a_teleport_gun_takes_its_owner_to_the_tee_that_it_hits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
