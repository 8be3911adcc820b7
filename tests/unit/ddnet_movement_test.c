// DDNet's tiles that change how a tee moves, against DDNet's figures.
#include "shared/sim/zone_events.h"
#include "tests/unit/ddnet_course.h"

static const double GRAVITY_A_STEP = 1250.0 / STEPS_PER_SECOND;

// Presses jump a dozen times, while the tee is kept high in the air after the first.
static int32_t count_jumps(Sandbox *scene, PlayerId id, bool from_ground) {
    scene_move(scene, id, x_of(0), STAND);
    scene_run(scene, 0.1);
    int32_t jumps = 0;
    for (int32_t i = 0; i < 12; i++) {
        if (i > 0 || !from_ground) {
            scene_move(scene, id, x_of(0), y_of(30));
        }
        scene_jump(scene, id);
        sandbox_step(scene);
        jumps += scene_speed(scene, id).y < -500;
    }
    return jumps;
}

TEST(the_jump_count_is_the_switch_tiles_delay) {
    static const struct {
        uint8_t delay;
        int32_t from_ground, from_air;
    } CASES[] = {{0, 0, 0}, {1, 1, 1}, {2, 2, 1}, {5, 5, 4}, {255, 1, 0}};
    for (int32_t i = 0; i < COUNT_OF(CASES); i++) {
        Course *course = course_create(NULL);
        put(course, SWITCH, at(5, 5), 0, 7, 0, CASES[i].delay);
        Sandbox *scene = course_play(course);
        const PlayerId id = stand(scene, 0);
        touch(scene, id, 5, 5);
        assert_int_equal(count_jumps(scene, id, true), CASES[i].from_ground);
        assert_int_equal(count_jumps(scene, id, false), CASES[i].from_air);
        sandbox_destroy(scene);
    }
}

TEST(unlimited_jumps_last_until_the_opposite_tile_or_death) {
    Course *course = course_create(NULL);
    put(course, GAME, at(5, 5), 105);
    put(course, FRONT, at(7, 5), 89);
    Sandbox *scene = course_play(course);
    const PlayerId id = stand(scene, 0);
    touch(scene, id, 5, 5);
    assert_int_equal(count_jumps(scene, id, true), 12);
    button_set(&scene->inputs[id].jump, true);
    assert_int_equal(scene_count(scene, EVENT_AIR_JUMP, 0.5), 1);
    touch(scene, id, 7, 5);
    button_set(&scene->inputs[id].jump, false);
    assert_int_equal(count_jumps(scene, id, true), 2);
    touch(scene, id, 5, 5);
    scene_command(scene, COMMAND_KILL, id, 0);
    sandbox_step(scene);
    assert_int_equal(count_jumps(scene, id, true), 2);
    sandbox_destroy(scene);
}

TEST(a_refill_gives_the_air_jumps_back_once_for_each_entry) {
    Course *course = course_create(NULL);
    put(course, GAME, ((Area){0, 10, 0, 40}), 32);
    Sandbox *scene = course_play(course);
    const PlayerId id = sandbox_place(scene, x_of(0), y_of(9));
    int32_t jumps = 0;
    for (int32_t i = 0; i < 5; i++) {
        scene_jump(scene, id);
        jumps += scene_count(scene, EVENT_AIR_JUMP, 0.15);
    }
    assert_int_equal(jumps, 2);
    sandbox_destroy(scene);
}

TEST(a_wall_jump_needs_free_sideways_movement_before_the_next) {
    Course *course = course_create(NULL);
    put(course, GAME, ((Area){1, 0, 1, 70}), SOLID);
    put(course, GAME, ((Area){0, 0, 0, 70}), 16);
    Sandbox *scene = course_play(course);
    const PlayerId id = sandbox_place(scene, x_of(0), y_of(50));
    sandbox_tee(scene, id)->air_jump_spent = true;
    scene_run(scene, 0.1);
    assert_true(sandbox_tee(scene, id)->air_jump_spent);
    scene->inputs[id].move = 1;
    scene_run(scene, 0.1);
    scene_jump(scene, id);
    assert_int_equal(scene_count(scene, EVENT_AIR_JUMP, 0.8), 1);
    assert_true(sandbox_tee(scene, id)->air_jump_spent);
    scene->inputs[id].move = -1;
    scene_run(scene, 0.05);
    scene->inputs[id].move = 1;
    scene_run(scene, 0.3);
    assert_false(sandbox_tee(scene, id)->air_jump_spent);
    sandbox_destroy(scene);
}

TEST(live_freeze_takes_steering_and_jumping_but_not_hook_and_weapons) {
    Course *course = course_create("switch_open 2");
    put(course, SWITCH, at(3, 5), 2, 144);
    put(course, GAME, at(5, 5), 144);
    put(course, SWITCH, at(7, 5), 1, 145);
    Sandbox *scene = course_play(course);
    const PlayerId id = stand(scene, 0);
    touch(scene, id, 3, 5);
    assert_int_equal(count_jumps(scene, id, true), 2);
    touch(scene, id, 5, 5);
    scene->inputs[id].move = 1;
    assert_int_equal(count_jumps(scene, id, true), 0);
    scene_run(scene, 10);
    assert_near(scene_place(scene, id).x, x_of(0), 0);
    scene_fire(scene, id, 1, 0);
    scene_await(scene, EVENT_FIRE, STEP);
    scene_hook(scene, id, 0, -1);
    scene_await(scene, EVENT_HOOK_FIRE, STEP);
    touch(scene, id, 7, 5);
    scene_run(scene, 0.5);
    assert_near(scene_speed(scene, id).x, 500, 1);
    sandbox_destroy(scene);
}

TEST(a_jetpack_pushes_by_0_655_a_tick_and_makes_the_pistol_automatic) {
    Course *course = course_create(NULL);
    put(course, GAME, at(5, 5), 106);
    put(course, GAME, at(7, 5), 90);
    Sandbox *scene = course_play(course);
    const PlayerId id = sandbox_place(scene, x_of(0), y_of(30));
    touch(scene, id, 5, 5);
    scene->inputs[id].aim = TURN / 4;
    button_set(&scene->inputs[id].fire, true);
    assert_between(scene_count(scene, EVENT_FIRE, 1), 8, 9);
    assert_near(scene_speed(scene, id).y, (0.5 - 0.655) * 2500, 2);
    set_speed(scene, id, 0, 0);
    sandbox_tee(scene, id)->frozen = 5;
    sandbox_step(scene);
    assert_near(scene_speed(scene, id).y, GRAVITY_A_STEP, 0.1);
    touch(scene, id, 7, 5);
    scene_run(scene, 0.2);
    assert_int_equal(scene_count(scene, EVENT_FIRE, 0.3), 0);
    assert_near(scene_speed(scene, id).y, 625, 1);
    sandbox_destroy(scene);
}

static void assert_held_but_not_on_ground(Sandbox *scene, double top_speed, double jump_speed) {
    const PlayerId id = sandbox_place(scene, x_of(0), y_of(8));
    sandbox_tee(scene, id)->air_jump_spent = true;
    scene_run(scene, 1);
    assert_near(scene_place(scene, id).y, y_of(6), 2);
    scene->inputs[id].move = 1;
    scene_run(scene, 0.3);
    assert_near(scene_speed(scene, id).x, top_speed, 1);
    scene_jump(scene, id);
    sandbox_step(scene);
    assert_near(scene_speed(scene, id).y, -jump_speed, 1);
    sandbox_destroy(scene);
}

TEST(ddnets_stoppers_and_doors_are_not_ground_and_hooklines_are) {
    for (uint8_t tile = 60; tile <= 62; tile++) {
        Course *course = course_create(NULL);
        put(course, FRONT, ((Area){0, 5, 9, 5}), tile);
        assert_held_but_not_on_ground(course_play(course), 250, 602);
    }
    Course *course = course_create(NULL);
    put(course, SWITCH, at(0, 5), 1, 240);
    put(course, SWITCH, at(1, 5), 1, 212);
    assert_held_but_not_on_ground(course_play(course), 250, 602);
    Sandbox *scene = scene_field("race", NULL);
    fixture_add_mark(scene->map, COLUMN, ROW - 5, COLUMN + 9, ROW - 5,
                     (Mark){.kind = MARK_STOPPER, .ways = ALL_WAYS});
    assert_held_but_not_on_ground(scene, 500, 665);
}

TEST(a_door_needs_an_open_cell_and_a_switch_number_somewhere) {
    static const struct {
        uint8_t under, number;
        bool blocks;
    } CASES[] = {
        {AIR, 1, true}, {AIR, 0, false}, {DEATH, 1, false}, {4, 1, false}, {SOLID, 1, false}};
    for (int32_t i = 0; i < COUNT_OF(CASES); i++) {
        Course *course = course_create(NULL);
        put(course, GAME, at(0, 5), CASES[i].under);
        put(course, SWITCH, at(0, 5), CASES[i].number, 240);
        put(course, SWITCH, at(1, 5), 0, 210);
        Map *map = course_load(course);
        assert_int_equal(marks_have(&map->marks, MARK_DOOR), CASES[i].blocks);
        map_destroy(map);
    }
}

typedef struct {
    uint8_t tile, force, max_speed;
    int32_t degrees;
    Vec2d before, after; // u/s, a step apart, with no gravity or friction
} SpeedupCase;

TEST(speedups_add_brake_set_and_cap) {
    const double push = 10 * 2500 * STEP;
    const SpeedupCase cases[] = {
        {28, 10, 0, 0, {1000, 0}, {1000 + push, 0}},
        {28, 10, 25, 0, {100, 0}, {250, 0}},
        {28, 10, 25, 0, {500, 70}, {250, 70}},
        {28, 10, 25, 0, {1000, 0}, {1000 - push, 0}},
        {28, 10, 2, 0, {0, 0}, {50, 0}},
        {28, 10, 25, 270, {0, -200}, {0, -250}},
        {28, 10, 25, 90, {-10, 200}, {-10, 250}},
        {28, 10, 25, 90, {10, 200}, {10, 200 + push}}, // measured upside down
        {28, 255, 54, 0, {-900, 300}, {500, 0}},
        {29, 10, 25, 0, {-900, 70}, {-900 + push, 70}},
        {29, 10, 25, 0, {3000, 70}, {250, 70}},
        {29, 10, 0, 0, {5900, 0}, {5940, 0}},
        {28, 0, 25, 0, {700, 0}, {700, 0}},
    };
    for (const SpeedupCase *one = cases; one < cases + COUNT_OF(cases); one++) {
        Course *course = course_create("tune gravity 0\ntune air_friction 1");
        put(course, SPEEDUP, at(0, 20), one->force, one->max_speed, one->tile, 0,
            (uint8_t)one->degrees, (uint8_t)(one->degrees >> 8));
        Sandbox *scene = course_play(course);
        const PlayerId id = sandbox_place(scene, x_of(0), y_of(20));
        set_speed(scene, id, one->before.x, one->before.y);
        sandbox_step(scene);
        assert_near(scene_speed(scene, id).x, one->after.x, 0.1);
        assert_near(scene_speed(scene, id).y, one->after.y, 0.1);
        sandbox_destroy(scene);
    }
}

TEST(the_two_sample_courses_take_their_times) {
    const char *const maps[] = {TEST_DATA "/maps/speedup-brakes.map",
                                TEST_DATA "/maps/speedup-255.map"};
    const double seconds[] = {2.56, 1.92};
    for (int32_t i = 0; i < COUNT_OF(maps); i++) {
        Error error;
        Map *map = map_load(maps[i], &error);
        require(map != NULL);
        Sandbox *scene = sandbox_create(map, "race", NULL, 1);
        const PlayerId id = sandbox_join(scene, false);
        scene->inputs[id].move = i == 0;
        assert_near((double)scene_await(scene, EVENT_FINISH, 5).lap_ns / 1e9, seconds[i], 0.001);
        sandbox_destroy(scene);
    }
}

TEST(speed_can_skip_a_death_tile) {
    Course *course = course_create(NULL);
    put(course, GAME, at(0, 20), DEATH);
    Sandbox *scene = course_play(course);
    const PlayerId id = sandbox_place(scene, x_of(0), y_of(20) - 45);
    set_speed(scene, id, 0, 5400);
    assert_int_equal(scene_count(scene, EVENT_DEATH, 0.1), 0);
    scene_move(scene, id, x_of(0), y_of(20) - 45);
    scene_await(scene, EVENT_DEATH, 0.5);
    sandbox_destroy(scene);
}

TEST(an_exit_in_a_wall_holds_the_tee_there) {
    Course *course = course_create(NULL);
    put(course, TELE, at(1, 0), 3, 26);
    put(course, TELE, at(5, -1), 3, 27);
    Sandbox *scene = course_play(course);
    const PlayerId id = stand(scene, 0);
    scene->inputs[id].move = 1;
    scene_await(scene, EVENT_TELEPORT, 1);
    scene_jump(scene, id);
    scene_run(scene, 1);
    assert_near(vec2d_distance(scene_place(scene, id), (Vec2d){x_of(5), y_of(-1)}), 0, 0);
    sandbox_destroy(scene);
}

static double gravity_at(Sandbox *scene, PlayerId id, int32_t x) {
    scene_move(scene, id, x_of(x), y_of(20));
    sandbox_step(scene);
    return scene_speed(scene, id).y / STEP / 2500;
}

TEST(a_tune_zone_starts_from_the_defaults_and_not_from_tune) {
    const char *commands =
        "tune gravity 0.25\n"
        "Tune_Zone \"1\" \"gravity\" \"-1\"; tune_zone 2 air_control_speed 20 # fast";
    for (int32_t is_race = 0; is_race < 2; is_race++) {
        Course *course = course_create(commands);
        put(course, TUNE, at(5, 20), 1, 68);
        put(course, TUNE, ((Area){10, 0, 60, 30}), 2, 1);
        Sandbox *scene = course_play_in(course, is_race ? "race" : "dm");
        const PlayerId id = stand(scene, 0);
        assert_near(gravity_at(scene, id, 0), is_race ? 0.25 : 0.5, 0.001);
        assert_near(gravity_at(scene, id, 5), is_race ? -1 : 0.5, 0.001);
        assert_near(gravity_at(scene, id, 10), 0.5, 0.001);
        scene->inputs[id].move = 1;
        scene_run(scene, 0.5);
        assert_near(scene_speed(scene, id).x, is_race ? 1000 : 250, 0.1);
        sandbox_destroy(scene);
    }
}

TEST(elasticity_is_the_share_of_speed_kept_in_a_bounce) {
    Course *course = course_create(
        "tune ground_friction 1\ntune ground_elasticity_x 0.5\ntune ground_elasticity_y "
        "0.25\ntune gravity 0\ntune air_friction 1");
    put(course, GAME, line(2), SOLID);
    Sandbox *scene = course_play(course);
    const PlayerId id = sandbox_place(scene, x_of(0), y_of(3));
    set_speed(scene, id, 300, 400);
    scene_run(scene, 0.5);
    assert_near(scene_speed(scene, id).x, -150, 0.1);
    assert_near(scene_speed(scene, id).y, -100, 0.1);
    sandbox_destroy(scene);
}

TEST(a_zone_has_lines_for_entering_and_leaving) {
    Course *course = course_create(
        "tune_zone_enter 4 \"Light; \\\"very\\\"\\nlight\"\ntune_zone_leave 4 100% heavy again");
    put(course, TUNE, line(3), 4, 68);
    Sandbox *scene = course_play(course);
    const PlayerId id = stand(scene, 0);
    scene->inputs[id].move = 1;
    Event event = scene_await(scene, EVENT_ZONE_ENTERED, 1);
    assert_string_equal(zone_event_text(&event, scene->map), "Light; \"very\"\nlight");
    event = scene_await(scene, EVENT_ZONE_LEFT, 1);
    assert_string_equal(zone_event_text(&event, scene->map), "100% heavy again");
    sandbox_destroy(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_jump_count_is_the_switch_tiles_delay),
        cmocka_unit_test(unlimited_jumps_last_until_the_opposite_tile_or_death),
        cmocka_unit_test(a_refill_gives_the_air_jumps_back_once_for_each_entry),
        cmocka_unit_test(a_wall_jump_needs_free_sideways_movement_before_the_next),
        cmocka_unit_test(live_freeze_takes_steering_and_jumping_but_not_hook_and_weapons),
        cmocka_unit_test(a_jetpack_pushes_by_0_655_a_tick_and_makes_the_pistol_automatic),
        cmocka_unit_test(ddnets_stoppers_and_doors_are_not_ground_and_hooklines_are),
        cmocka_unit_test(a_door_needs_an_open_cell_and_a_switch_number_somewhere),
        cmocka_unit_test(speedups_add_brake_set_and_cap),
        cmocka_unit_test(the_two_sample_courses_take_their_times),
        cmocka_unit_test(speed_can_skip_a_death_tile),
        cmocka_unit_test(an_exit_in_a_wall_holds_the_tee_there),
        cmocka_unit_test(a_tune_zone_starts_from_the_defaults_and_not_from_tune),
        cmocka_unit_test(elasticity_is_the_share_of_speed_kept_in_a_bounce),
        cmocka_unit_test(a_zone_has_lines_for_entering_and_leaving),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
