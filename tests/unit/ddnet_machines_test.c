// DDNet's pickups, movers, turrets, draggers, freeze lasers and freeze bullets, against its
// figures.
#include "shared/sim/machine_motion.h"
#include "shared/sim/turret.h"
#include "tests/unit/ddnet_course.h"

#define WEIGHTLESS "tune gravity 0\ntune air_friction 1\n"

enum { HIGH = 30, BLOCKER = 4, GRENADE_PICKUP = 200, SOLO = 21 }; // machines are at (0, HIGH)

// The first step of that tick of DDNet's.
static uint32_t step_of_tick(int32_t tick) {
    return (uint32_t)(tick * STEPS_PER_SECOND + 49) / 50;
}

static Vec2d from_machine(Vec position) {
    return vec2d_sub(vec2d_from_position(position), (Vec2d){x_of(0), y_of(HIGH)});
}

static PlayerId float_at(Sandbox *scene, double right, double down) {
    const PlayerId id = sandbox_place(scene, x_of(0) + right, y_of(HIGH) + down);
    sandbox_tee(scene, id)->spawn_overlap = false;
    return id;
}

static bool owns(Sandbox *scene, PlayerId id, Weapon weapon) {
    return inventory_has(&sandbox_tee(scene, id)->arms, weapon);
}

TEST(a_pickup_reaches_48_units_even_from_inside_a_wall) {
    Course *course = course_create(WEIGHTLESS);
    put(course, GAME, at(0, HIGH), SOLID);
    put(course, FRONT, at(0, HIGH), GRENADE_PICKUP);
    Sandbox *scene = course_play(course);
    const PlayerId near = float_at(scene, 47.9, 0);
    const PlayerId far = float_at(scene, -48.1, 0);
    sandbox_step(scene);
    assert_true(owns(scene, near, WEAPON_GRENADE));
    assert_false(owns(scene, far, WEAPON_GRENADE));
    sandbox_destroy(scene);
}

TEST(a_switched_pickup_acts_while_its_number_is_on) {
    Course *course = course_create(WEIGHTLESS "switch_open 3");
    put(course, SWITCH, at(0, HIGH), 3, GRENADE_PICKUP);
    put(course, SWITCH, at(9, 9), 3, 24);
    Sandbox *scene = course_play(course);
    const PlayerId id = float_at(scene, 0, 0);
    scene_run(scene, 0.1);
    assert_false(owns(scene, id, WEAPON_GRENADE));
    touch(scene, id, 9, 9);
    sandbox_step(scene);
    assert_true(owns(scene, id, WEAPON_GRENADE));
    sandbox_destroy(scene);
}

TEST(a_remover_takes_its_own_weapon_only) {
    static const Weapon WEAPONS[] = {WEAPON_PULLER, WEAPON_GRENADE, WEAPON_NINJA, WEAPON_LASER};
    for (int32_t i = 0; i < COUNT_OF(WEAPONS); i++) {
        Course *course = course_create(WEIGHTLESS);
        put(course, GAME, at(0, HIGH), (uint8_t)(226 + i));
        Sandbox *scene = course_play(course);
        const PlayerId id = float_at(scene, 47, 0);
        scene_arm(scene, id, WEAPON_PULLER);
        scene_arm(scene, id, WEAPON_GRENADE);
        scene_arm(scene, id, WEAPON_LASER);
        scene_arm(scene, id, WEAPON_NINJA);
        assert_int_equal(scene_count(scene, EVENT_DISARMED, 0.2), 1);
        for (int32_t j = 0; j < COUNT_OF(WEAPONS); j++) {
            const bool has = WEAPONS[j] == WEAPON_NINJA
                                 ? sandbox_tee(scene, id)->arms.in_hand == WEAPON_NINJA
                                 : owns(scene, id, WEAPONS[j]);
            assert_int_equal(has, i != j);
        }
        sandbox_destroy(scene);
    }
}

TEST(movers_step_every_seventh_tick_through_walls_until_the_next) {
    Course *course = course_create(WEIGHTLESS);
    put(course, GAME, at(0, HIGH), 64, TURN_90);
    put(course, FRONT, at(0, HIGH), GRENADE_PICKUP);
    put(course, GAME, at(2, HIGH), SOLID);
    put(course, GAME, at(4, HIGH), 65, TURN_180);
    put(course, GAME, at(4, HIGH - 6), 64, 1); // it halts
    Sandbox *scene = course_play(course);
    static const struct {
        int32_t tick;
        double x, y;
    } PLACES[] = {{6, 0, 0},        {7, 4, 0},         {13, 4, 0},         {14, 8, 0},
                  {28 * 7, 112, 0}, {29 * 7, 112, 16}, {39 * 7, 112, 176}, {100000, 112, 176}};
    for (int32_t i = 0; i < COUNT_OF(PLACES); i++) {
        const Vec2d place =
            from_machine(race_pickup_position(scene->map, 0, step_of_tick(PLACES[i].tick)));
        assert_near(place.x, PLACES[i].x, 0);
        assert_near(place.y, PLACES[i].y, 0);
    }
    const PlayerId id = float_at(scene, 112, 176 + 47);
    const Event taken = scene_await(scene, EVENT_PICKUP, 6);
    assert_int_equal(taken.tee, id);
    assert_int_equal(taken.step, step_of_tick(39 * 7));
    sandbox_destroy(scene);
}

TEST(movers_can_carry_a_machine_round_for_ever) {
    Course *course = course_create(NULL);
    put(course, GAME, at(0, HIGH), 65, TURN_90);
    put(course, GAME, at(4, HIGH), 65, TURN_270);
    put(course, FRONT, at(0, HIGH), 221);
    Map *map = course_load(course);
    // It turns at each mover's near edge: 112 units right of its start, and 0.
    for (int32_t move = 0; move < 100; move++) {
        const int32_t phase = move % 14;
        const Vec at =
            machine_position(map, &map->machines.all.items[0], step_of_tick(7 * (move + 1400000)));
        assert_near(from_machine(at).x, 16 * (phase <= 7 ? phase : 14 - phase), 0);
    }
    map_destroy(map);
}

static Course *with_laser(uint8_t tile, uint8_t length, uint8_t swing) {
    Course *course = course_create(WEIGHTLESS);
    put(course, GAME, at(0, HIGH), tile);
    put(course, GAME, at(1, HIGH), length);
    put(course, GAME, at(2, HIGH), swing);
    return course;
}

static Vec2d laser_end(Course *course, int32_t tick) {
    Map *map = course_load(course);
    require(map->machines.all.count == 1);
    const Vec end = freeze_laser_end(map, &map->machines.all.items[0], step_of_tick(tick));
    map_destroy(map);
    return from_machine(end);
}

TEST(freeze_lasers_turn_and_swing_in_jumps) {
    const double degrees[] = {-2, -1, -0.5, 0, 0.5, 1, 2};
    for (int32_t i = 0; i < COUNT_OF(degrees); i++) {
        const Vec2d end =
            laser_end(with_laser((uint8_t)(203 + i), (uint8_t)(210 + i % 3), AIR), 41);
        assert_near(atan2(end.y, end.x) * 180 / acos(-1), 35 * degrees[i], 0.1);
        assert_near(hypot(end.x, end.y), 96 * (1 + i % 3), 0.1);
    }
    for (int32_t i = 0; i < 6; i++) {
        const double swung = 21 * (1 + i % 3 * 2);
        assert_near(laser_end(with_laser(206, 211, (uint8_t)(213 + i)), 21).x,
                    i < 3 ? 192 - swung : swung, 0.1);
    }
    assert_near(laser_end(with_laser(206, 210, 218), 3 * 7).x, 96, 0.1);
    assert_near(laser_end(with_laser(206, 210, 218), 4 * 7).x, 96 - 35, 0.1);
}

TEST(a_freeze_laser_freezes_within_28_and_ends_at_a_wall_or_blocker) {
    static const uint8_t OBSTACLES[] = {AIR, SOLID, BLOCKER};
    for (int32_t i = 0; i < COUNT_OF(OBSTACLES); i++) {
        Course *course = with_laser(206, 212, AIR);
        put(course, GAME, at(5, HIGH), OBSTACLES[i]);
        Sandbox *scene = course_play(course);
        const PlayerId near = float_at(scene, 60, 27.9);
        const PlayerId far = float_at(scene, 60, -28.1);
        const PlayerId behind = float_at(scene, 280, 0);
        sandbox_step(scene);
        assert_true(is_frozen(scene, near));
        assert_false(is_frozen(scene, far));
        assert_int_equal(is_frozen(scene, behind), OBSTACLES[i] == AIR);
        sandbox_destroy(scene);
    }
}

// A box of walls, 144 units from the machine each way.
static Course *with_bullet(const char *commands, int32_t role, uint8_t number, uint8_t tile,
                           uint8_t flags) {
    Course *course = course_create(commands);
    put(course, GAME, ((Area){-5, HIGH - 5, 5, HIGH + 5}), SOLID);
    put(course, GAME, ((Area){-4, HIGH - 4, 4, HIGH + 4}), AIR);
    if (role == SWITCH) {
        put(course, SWITCH, at(0, HIGH), number, tile, flags);
    } else {
        put(course, role, at(0, HIGH), tile, flags);
    }
    return course;
}

static Vec2d bullet_after(Course *course, double seconds) {
    Map *map = course_load(course);
    const FreezeBullet bullet =
        freeze_bullet_at(map, &map->machines.all.items[0], (uint32_t)lround(seconds / STEP));
    map_destroy(map);
    return from_machine(bullet.position);
}

TEST(a_freeze_bullet_flies_at_500_and_turns_back_at_walls) {
    static const uint8_t FLAGS[] = {TURN_0, TURN_90, TURN_180, TURN_270, 1};
    static const Vec2d AFTER[] = {{0, 100}, {100, 0}, {0, -100}, {-100, 0}, {-100, 0}};
    for (int32_t i = 0; i < COUNT_OF(FLAGS); i++) {
        assert_near(
            vec2d_distance(bullet_after(with_bullet(NULL, GAME, 0, 225, FLAGS[i]), 0.2), AFTER[i]),
            0, 0.01);
    }
    assert_near(bullet_after(with_bullet(NULL, GAME, 0, 225, TURN_90), 0.5).x, 288 - 250, 0.01);
    assert_near(bullet_after(with_bullet(NULL, GAME, 0, 225, TURN_90), 576.2).x, 100, 0.01);
    assert_near(bullet_after(with_bullet("tune shotgun_speed 100", SWITCH, 1, 225, TURN_90), 1).x,
                100, 0.01);
}

TEST(a_freeze_bullet_freezes_within_29_unless_its_switch_says_no) {
    static const struct {
        int32_t role;
        uint8_t number;
        bool freezes;
    } CASES[] = {{FRONT, 0, true}, {SWITCH, 1, true}, {SWITCH, 2, false}, {SWITCH, 0, false}};
    for (int32_t i = 0; i < COUNT_OF(CASES); i++) {
        Sandbox *scene = course_play(
            with_bullet(WEIGHTLESS "switch_open 2", CASES[i].role, CASES[i].number, 225, TURN_90));
        const PlayerId first = float_at(scene, 70, 28.9);
        const PlayerId second = float_at(scene, -70, 0);
        const PlayerId far = float_at(scene, 0, -29.1);
        assert_int_equal(scene_count(scene, EVENT_MACHINE_BLAST, 1.2), 0);
        assert_int_equal(is_frozen(scene, first), CASES[i].freezes);
        assert_int_equal(is_frozen(scene, second), CASES[i].freezes);
        assert_false(is_frozen(scene, far));
        sandbox_destroy(scene);
    }
}

TEST(an_exploding_bullet_blasts_at_each_wall) {
    Sandbox *scene = course_play(with_bullet(WEIGHTLESS, GAME, 0, 224, TURN_90));
    const PlayerId id = float_at(scene, 120, 32);
    assert_near(from_machine(scene_await(scene, EVENT_MACHINE_BLAST, 0.35).at).x, 144, 0);
    assert_near(scene_speed(scene, id).x * TICK, -12 * 0.6, 0.01);
    assert_near(scene_speed(scene, id).y * TICK, 12 * 0.8, 0.01);
    assert_near(from_machine(scene_await(scene, EVENT_MACHINE_BLAST, 0.6).at).x, -144, 0);
    sandbox_destroy(scene);
}

static Sandbox *with_machine(const char *commands, uint8_t tile, uint8_t obstacle) {
    Course *course = course_create(commands);
    put(course, GAME, at(0, HIGH), tile);
    put(course, GAME, at(3, HIGH), obstacle);
    put(course, GAME, at(40, 5), SOLO);
    return course_play(course);
}

static int32_t shots_at(Sandbox *scene, PlayerId id) {
    return sandbox_tee(scene, id)->turret_shots;
}

TEST(a_turret_fires_every_16_ticks_at_a_tee_within_728_that_no_wall_hides) {
    static const struct {
        double distance;
        uint8_t obstacle;
        bool fires, freezes;
    } CASES[] = {{727, AIR, true, true},
                 {729, AIR, false, false},
                 {300, SOLID, false, false},
                 {300, BLOCKER, true, false}};
    for (int32_t i = 0; i < COUNT_OF(CASES); i++) {
        Sandbox *scene = with_machine(WEIGHTLESS, 221, CASES[i].obstacle);
        const PlayerId id = float_at(scene, CASES[i].distance, 0);
        scene_run(scene, 160 * TICK);
        assert_int_equal(shots_at(scene, id), CASES[i].fires ? 10 : 0);
        assert_int_equal(is_frozen(scene, id), CASES[i].freezes);
        sandbox_destroy(scene);
    }
}

TEST(a_turrets_shot_gains_a_tenth_each_tick_for_75_ticks) {
    const TurretShot shot = {0};
    for (int32_t ticks = 5; ticks <= 75; ticks += 5) {
        const Vec at = turret_shot_position(&shot, 1 + (int32_t)step_of_tick(ticks));
        assert_within_percent(vec2d_from_position(at).x, 10 * (pow(1.1, ticks) - 1), 0.1);
    }
    assert_int_equal(TURRET_SHOT_STEPS, step_of_tick(75));
}

TEST(turrets_thaw_or_freeze_and_two_explode) {
    for (uint8_t tile = 220; tile <= 223; tile++) {
        const bool thaws = tile == 220 || tile == 223;
        const bool explodes = tile == 220 || tile == 222;
        Sandbox *scene = with_machine(WEIGHTLESS, tile, AIR);
        const PlayerId id = float_at(scene, 100, 0);
        const PlayerId other = float_at(scene, 100, 45);
        sandbox_tee(scene, id)->frozen = thaws ? 1000 : 0;
        // The first shot leaves at tick 16, and takes 22 to come within 28.
        assert_int_equal(scene_count(scene, EVENT_MACHINE_BLAST, 34 * TICK), 0);
        assert_int_equal(scene_count(scene, EVENT_MACHINE_BLAST, 6 * TICK), explodes);
        assert_int_equal(is_frozen(scene, id), !thaws);
        assert_near(scene_speed(scene, id).x * TICK, explodes ? 12 : 0, 0.01);
        assert_near(scene_speed(scene, other).y, 0, 0);
        sandbox_destroy(scene);
    }
}

// The nearest, a further one, a solo one, and one of another team.
static void place_four(Sandbox *scene) {
    for (int32_t i = 0; i < 4; i++) {
        stand(scene, 50 + 2 * i);
    }
    form_team(scene, 3, 1);
    touch(scene, 2, 40, 5);
    static const Vec2d PLACES[] = {{0, 300}, {0, -400}, {-500, 0}, {600, 0}};
    for (PlayerId id = 0; id < 4; id++) {
        scene_move(scene, id, x_of(0) + PLACES[id].x, y_of(HIGH) + PLACES[id].y);
    }
}

TEST(machines_take_each_teams_nearest_tee_and_every_solo_one) {
    Sandbox *turret = with_machine(WEIGHTLESS, 223, AIR);
    Sandbox *dragger = with_machine(WEIGHTLESS, 233, AIR);
    place_four(turret);
    place_four(dragger);
    scene_run(turret, 0.3);
    scene_run(dragger, 0.3);
    for (PlayerId id = 0; id < 4; id++) {
        assert_int_equal(shots_at(turret, id), id != 1);
        assert_int_equal(vec_length(sandbox_tee(dragger, id)->velocity) > 0, id != 1);
    }
    sandbox_destroy(turret);
    sandbox_destroy(dragger);
}

// In units a tick², toward the machine.
static double drag_on(Sandbox *scene, PlayerId id, double distance) {
    for (int32_t i = 0; i < 10; i++) {
        scene_move(scene, id, x_of(0) + distance, y_of(HIGH));
        sandbox_step(scene);
    }
    return -scene_speed(scene, id).x / STEP / 2500;
}

TEST(draggers_pull_by_their_strength_from_28_to_700) {
    static const uint8_t OBSTACLES[] = {AIR, SOLID, BLOCKER};
    for (int32_t i = 0; i < 6 * COUNT_OF(OBSTACLES); i++) {
        const uint8_t obstacle = OBSTACLES[i / 6];
        Sandbox *scene = with_machine(WEIGHTLESS, (uint8_t)(233 + i % 6), obstacle);
        const PlayerId id = stand(scene, 50);
        const bool reaches = obstacle == AIR || (obstacle == SOLID && i % 6 >= 3);
        assert_near(drag_on(scene, id, 699), reaches ? 1 + i % 3 : 0, 0.001);
        assert_near(drag_on(scene, id, 701), 0, 0);
        assert_near(drag_on(scene, id, 29), 1 + i % 3, 0.001);
        assert_near(drag_on(scene, id, 27), 0, 0);
        sandbox_destroy(scene);
    }
    Sandbox *scene = with_machine(WEIGHTLESS "sv_dragger_range 900", 233, AIR);
    assert_near(drag_on(scene, stand(scene, 50), 899), 1, 0.001);
    sandbox_destroy(scene);
}

TEST(a_dragger_keeps_the_tee_that_it_has_while_it_can) {
    Sandbox *scene = with_machine(WEIGHTLESS, 233, AIR);
    const PlayerId first = stand(scene, 50);
    const PlayerId nearer = stand(scene, 55);
    assert_near(drag_on(scene, first, 600), 1, 0.001);
    assert_near(drag_on(scene, nearer, 100), 0, 0);
    scene_move(scene, first, x_of(50), STAND);
    assert_near(drag_on(scene, nearer, 100), 1, 0.001);
    sandbox_destroy(scene);
}

TEST(machines_do_nothing_outside_a_race) {
    Course *course = with_laser(206, 212, AIR);
    put(course, FRONT, at(0, HIGH), 222);
    put(course, FRONT, at(1, HIGH), 235);
    Sandbox *scene = course_play_in(course, "dm");
    const PlayerId id = float_at(scene, 100, 0);
    scene_run(scene, 1);
    assert_false(is_frozen(scene, id));
    assert_int_equal(shots_at(scene, id), 0);
    assert_near(scene_place(scene, id).x, x_of(0) + 100, 0);
    sandbox_destroy(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pickup_reaches_48_units_even_from_inside_a_wall),
        cmocka_unit_test(a_switched_pickup_acts_while_its_number_is_on),
        cmocka_unit_test(a_remover_takes_its_own_weapon_only),
        cmocka_unit_test(movers_step_every_seventh_tick_through_walls_until_the_next),
        cmocka_unit_test(movers_can_carry_a_machine_round_for_ever),
        cmocka_unit_test(freeze_lasers_turn_and_swing_in_jumps),
        cmocka_unit_test(a_freeze_laser_freezes_within_28_and_ends_at_a_wall_or_blocker),
        cmocka_unit_test(a_freeze_bullet_flies_at_500_and_turns_back_at_walls),
        cmocka_unit_test(a_freeze_bullet_freezes_within_29_unless_its_switch_says_no),
        cmocka_unit_test(an_exploding_bullet_blasts_at_each_wall),
        cmocka_unit_test(a_turret_fires_every_16_ticks_at_a_tee_within_728_that_no_wall_hides),
        cmocka_unit_test(a_turrets_shot_gains_a_tenth_each_tick_for_75_ticks),
        cmocka_unit_test(turrets_thaw_or_freeze_and_two_explode),
        cmocka_unit_test(machines_take_each_teams_nearest_tee_and_every_solo_one),
        cmocka_unit_test(draggers_pull_by_their_strength_from_28_to_700),
        cmocka_unit_test(a_dragger_keeps_the_tee_that_it_has_while_it_can),
        cmocka_unit_test(machines_do_nothing_outside_a_race),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
