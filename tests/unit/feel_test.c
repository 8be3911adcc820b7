// The game's feel, against figures measured on Teeworlds 0.7.5.
#include "shared/sim/projectile.h"
#include "tests/lab/scenario.h"
#include "tests/support/scene.h"

#include <math.h>

#define STEP (STEP_SECONDS + 1e-9)

static Sandbox *alone(double x, double y) {
    Sandbox *scene = scene_field("dm", "time_limit=0");
    sandbox_place(scene, x, y);
    return scene;
}

static Sandbox *with_idle_tee(double distance) {
    Sandbox *scene = alone(START, STAND);
    sandbox_place(scene, START + distance, STAND);
    return scene;
}

static double length_of(Vec2d place) {
    return hypot(place.x, place.y);
}

typedef struct {
    double apex;
    Seconds air_time;
} Flight;

// Follows a tee until it has landed. `act` may press keys before each step.
static Flight follow_flight(Sandbox *scene, PlayerId id, int32_t act_at, void (*act)(Sandbox *)) {
    Flight flight = {0};
    for (int32_t step = 0; flight.apex == 0 || scene_place(scene, id).y < STAND; step++) {
        require(step < 600);
        if (step == act_at) {
            act(scene);
        }
        sandbox_step(scene);
        flight.apex = fmax(flight.apex, STAND - scene_place(scene, id).y);
        flight.air_time += STEP_SECONDS;
    }
    return flight;
}

static void jump(Sandbox *scene) {
    scene_jump(scene, 0);
}

static void fire_down(Sandbox *scene) {
    scene_fire(scene, 0, 0, 1);
}

// Steps until `measure` reaches `goal`, interpolating within the last step.
static Seconds time_until(Sandbox *scene, double (*measure)(const Sandbox *), double goal) {
    for (int32_t step = 0;; step++) {
        require(step < 600);
        const double before = measure(scene);
        sandbox_step(scene);
        if (measure(scene) >= goal) {
            return (step + (goal - before) / (measure(scene) - before)) * STEP_SECONDS;
        }
    }
}

static double depth(const Sandbox *scene) {
    return scene_place(scene, 0).y;
}

static double height(const Sandbox *scene) {
    return STAND - scene_place(scene, 0).y;
}

static double closeness(const Sandbox *scene) {
    return -vec2d_distance(scene_place(scene, 0), scene_place(scene, 1));
}

static double rightward_speed(const Sandbox *scene) {
    return scene_speed(scene, 0).x;
}

TEST(every_reference_run_is_followed) {
    Error error;
    cJSON *scenarios = json_load(TEST_DATA "/feel.json", 1 << 20, &error);
    assert_int_equal(cJSON_GetArraySize(scenarios), 20);
    const cJSON *scenario = NULL;
    cJSON_ArrayForEach (scenario, scenarios) {
        cJSON *result = scenario_play(scenario, &error);
        require(result != NULL);
        const cJSON *got = json_get(result, "at")->child;
        const cJSON *expected = NULL;
        cJSON_ArrayForEach (expected, json_get(scenario, "expect")) {
            const double miss =
                hypot(json_number_or(got, "x", NAN) - json_number_or(expected, "x", 0),
                      json_number_or(got, "y", NAN) - json_number_or(expected, "y", 0));
            check_between(miss, 0, json_number_or(expected, "tolerance", 0),
                          json_text_or(scenario, "name", ""), __FILE__, __LINE__);
            got = got->next;
        }
        cJSON_Delete(result);
    }
    cJSON_Delete(scenarios);
}

TEST(running_and_stopping) {
    Sandbox *scene = alone(START, STAND);
    scene->inputs[0].move = 1;
    const Seconds to_top_speed = time_until(scene, rightward_speed, 499.9);
    assert_near(to_top_speed, 0.10, STEP);
    scene_run(scene, 1 - ceil(to_top_speed * STEPS_PER_SECOND) * STEP_SECONDS);
    assert_within_percent(scene_speed(scene, 0).x, 500, 1);
    const double run = scene_place(scene, 0).x - START;
    assert_within_percent(run, 480, 1);
    scene->inputs[0].move = 0;
    scene_run(scene, 1);
    assert_near(scene_place(scene, 0).x - START - run, 9, 3);
    sandbox_destroy(scene);
}

TEST(steering_in_the_air) {
    Sandbox *scene = alone(START, 200);
    scene->inputs[0].move = 1;
    scene_run(scene, 0.5);
    assert_within_percent(scene_speed(scene, 0).x, 250, 1);
    assert_within_percent(scene_place(scene, 0).x - START, 119, 3);
    sandbox_destroy(scene);
}

static Flight jump_twice(int32_t second_at) {
    Sandbox *scene = alone(START, STAND);
    jump(scene);
    const Flight flight = follow_flight(scene, 0, second_at, jump);
    sandbox_destroy(scene);
    return flight;
}

TEST(jumping_once_and_twice) {
    assert_within_percent(jump_twice(-1).apex, 182, 2);
    assert_within_percent(jump_twice(-1).air_time, 1.08, 3);
    assert_within_percent(jump_twice(30).apex, 331, 2);
    assert_within_percent(jump_twice(30).air_time, 1.72, 3);
    double best = 0;
    for (int32_t second_at = 1; second_at < 60; second_at++) {
        best = fmax(best, jump_twice(second_at).apex);
    }
    assert_within_percent(best, 332, 2);
}

TEST(coasting_after_a_jump) {
    Sandbox *scene = alone(START, STAND);
    scene->inputs[0].move = 1;
    scene_run(scene, 0.5);
    const double from = scene_place(scene, 0).x;
    scene->inputs[0].move = 0;
    jump(scene);
    scene_run(scene, 3);
    assert_within_percent(scene_place(scene, 0).x - from, 92, 4);
    sandbox_destroy(scene);
}

// Tries every take-off point near the edge, and every late moment for the air jump.
static bool clears_gap(int32_t tiles, bool air_jump) {
    Sandbox *scene = alone(START, STAND);
    const int32_t edge = START / TILE_SIZE;
    scene_fill(scene, edge, FLOOR_ROW, edge + tiles - 1, 99, TILE_AIR);
    scene->inputs[0].move = 1;
    bool cleared = false;
    for (int32_t take_off = -10; take_off < 14 && !cleared; take_off++) {
        for (int32_t second = air_jump ? 55 : 79; second < 80 && !cleared; second++) {
            scene_move(scene, 0, START + take_off, STAND);
            sandbox_tee(scene, 0)->velocity.x = scene->world.rules.ground_speed;
            for (int32_t step = 0; step < 150; step++) {
                if (step == 0 || (air_jump && step == second)) {
                    jump(scene);
                }
                sandbox_step(scene);
            }
            cleared = scene_place(scene, 0).y <= STAND;
        }
    }
    sandbox_destroy(scene);
    return cleared;
}

TEST(widest_gaps) {
    assert_true(clears_gap(17, false));
    assert_false(clears_gap(18, false));
    assert_true(clears_gap(33, true));
    assert_false(clears_gap(34, true));
}

static bool climbs_ledge(int32_t tiles, bool air_jump) {
    Sandbox *scene = alone(START - 15, STAND);
    scene_fill(scene, START / TILE_SIZE, FLOOR_ROW - tiles, 199, FLOOR_ROW, TILE_SOLID);
    scene->inputs[0].move = 1;
    jump(scene);
    scene_run(scene, 0.5);
    if (air_jump) {
        jump(scene);
    }
    scene_run(scene, 2);
    const bool climbed = scene_place(scene, 0).x > START;
    sandbox_destroy(scene);
    return climbed;
}

TEST(highest_ledges) {
    assert_true(climbs_ledge(5, false));
    assert_false(climbs_ledge(6, false));
    assert_true(climbs_ledge(10, true));
    assert_false(climbs_ledge(11, true));
}

TEST(falling) {
    Sandbox *scene = alone(START, 100);
    assert_within_percent(time_until(scene, depth, 100 + 320), 0.701, 3);
    scene_move(scene, 0, START, 100);
    assert_within_percent(time_until(scene, depth, 100 + 960), 1.225, 3);
    sandbox_destroy(scene);
}

// How many steps the hook is in that state, and after how many it first is.
static int32_t steps_hooked(Sandbox *scene, HookState state, int32_t *first) {
    scene_hook(scene, 0, 1, 0);
    int32_t steps = 0;
    for (int32_t step = 1; step <= 120; step++) {
        sandbox_step(scene);
        if (sandbox_tee(scene, 0)->hook.state == state && steps++ == 0) {
            *first = step;
        }
    }
    sandbox_destroy(scene);
    return steps;
}

TEST(hook_reach_to_a_wall) {
    int32_t farthest = 0;
    int32_t caught_after = 0;
    for (int32_t distance = 350; distance < 390; distance++) {
        Sandbox *scene = alone(START - distance, STAND);
        scene_fill(scene, START / TILE_SIZE, 0, START / TILE_SIZE, 99, TILE_SOLID);
        farthest = steps_hooked(scene, HOOK_ON_WALL, &caught_after) > 0 ? distance : farthest;
    }
    assert_near(farthest, 362, 2);
    assert_near(caught_after * STEP_SECONDS, 0.08, STEP);
}

TEST(hook_reach_to_a_tee) {
    int32_t farthest = 0;
    int32_t first = 0;
    for (int32_t distance = 400; distance < 420; distance++) {
        const int32_t steps = steps_hooked(with_idle_tee(distance), HOOK_ON_TEE, &first);
        farthest = steps > 0 ? distance : farthest;
    }
    assert_near(farthest, 409, 3);
    assert_near(steps_hooked(with_idle_tee(300), HOOK_ON_TEE, &first) * STEP_SECONDS, 1.2, STEP);
}

TEST(rising_on_the_hook) {
    Sandbox *scene = alone(START, STAND);
    scene_fill(scene, 0, 0, 199, (STAND - 337) / TILE_SIZE - 1, TILE_SOLID);
    scene_hook(scene, 0, 0, -1);
    assert_within_percent(time_until(scene, height, 300), 0.556, 3);

    button_set(&scene->inputs[0].hook, false);
    scene_run(scene, 2);
    scene_hook(scene, 0, 0, -1);
    double top_speed = 0;
    for (int32_t step = 0; step < 40; step++) {
        sandbox_step(scene);
        top_speed = fmax(top_speed, length_of(scene_speed(scene, 0)));
    }
    assert_within_percent(top_speed, 725, 4);
    sandbox_destroy(scene);
}

static void check_swing(double below, Vec2d aim, Seconds hold, double speed, Vec2d at_release,
                        double near, Vec2d later) {
    const Vec2d start = {START, 320 + below};
    Sandbox *scene = alone(start.x, start.y);
    scene_fill(scene, 0, 0, 199, 9, TILE_SOLID);
    scene->inputs[0].move = 1;
    scene_hook(scene, 0, aim.x, aim.y);
    scene_run(scene, hold);
    assert_within_percent(length_of(scene_speed(scene, 0)), speed, 3);
    assert_between(vec2d_distance(scene_place(scene, 0), vec2d_add(start, at_release)), 0, near);
    button_set(&scene->inputs[0].hook, false);
    scene_run(scene, 0.5);
    assert_between(vec2d_distance(scene_place(scene, 0), vec2d_add(start, later)), 0, 18);
    sandbox_destroy(scene);
}

TEST(swinging) {
    check_swing(224, (Vec2d){1, -1}, 0.3, 732, (Vec2d){150, -41}, 8, (Vec2d){498, 15});
    check_swing(160, (Vec2d){3, -2}, 0.4, 741, (Vec2d){234, -12}, 12, (Vec2d){584, 144});
}

TEST(dragging_a_hooked_tee) {
    Sandbox *scene = with_idle_tee(300);
    scene_hook(scene, 0, 1, 0);
    const Seconds until_near = time_until(scene, closeness, -100);
    assert_within_percent(until_near, 0.81, 5);
    scene_run(scene, 1 - ceil(until_near * STEPS_PER_SECOND) * STEP_SECONDS);
    assert_within_percent(START + 300 - scene_place(scene, 1).x, 188, 3);
    sandbox_destroy(scene);
}

TEST(shoving_a_tee) {
    Sandbox *scene = with_idle_tee(200);
    scene->inputs[0].move = 1;
    scene_run(scene, 2);
    assert_within_percent(scene_place(scene, 1).x - START - 200, 82, 20);
    sandbox_destroy(scene);
}

TEST(hammering_a_tee) {
    Sandbox *scene = with_idle_tee(40);
    scene_arm(scene, 0, WEAPON_HAMMER);
    scene_fire(scene, 0, 1, 0);
    assert_within_percent(follow_flight(scene, 1, -1, NULL).apex, 64, 4);
    scene_run(scene, 1);
    assert_within_percent(scene_place(scene, 1).x - START - 40, 54, 4);
    sandbox_destroy(scene);
}

static double rocket_jump_apex(bool with_jump, int32_t fire_at) {
    Sandbox *scene = alone(START, STAND);
    scene_arm(scene, 0, WEAPON_GRENADE);
    if (with_jump) {
        jump(scene);
    }
    const double apex = follow_flight(scene, 0, fire_at, fire_down).apex;
    sandbox_destroy(scene);
    return apex;
}

TEST(rocket_jumping) {
    assert_within_percent(rocket_jump_apex(false, 0), 138, 3);
    assert_within_percent(rocket_jump_apex(true, 0), 638, 3);
    assert_within_percent(rocket_jump_apex(true, 6), 274, 10);
}

TEST(grenade_range) {
    Sandbox *scene = alone(START, STAND);
    scene_arm(scene, 0, WEAPON_GRENADE);
    scene_fire(scene, 0, 1, -1);
    assert_within_percent(fixed_to_units(scene_await(scene, EVENT_EXPLOSION, 2).at.x) - START, 764,
                          3);
    scene_fire(scene, 0, 1, 0);
    assert_within_percent(fixed_to_units(scene_await(scene, EVENT_EXPLOSION, 2).at.x) - START, 165,
                          3);
    sandbox_destroy(scene);
}

static Sandbox *on_a_pillar(void) {
    Sandbox *scene = alone(START, 40 * TILE_SIZE - 15);
    scene_fill(scene, START / TILE_SIZE - 1, 40, START / TILE_SIZE, 40, TILE_SOLID);
    return scene;
}

TEST(pistol_drop) {
    Sandbox *scene = on_a_pillar();
    const int32_t wall = (START + 800) / TILE_SIZE;
    scene_fill(scene, wall, 0, wall, 99, TILE_SOLID);
    scene_fire(scene, 0, 1, 0);
    const Vec impact = scene_await(scene, EVENT_IMPACT, 1).at;
    assert_within_percent(fixed_to_units(impact.y) - scene_place(scene, 0).y, 75.9, 3);
    sandbox_destroy(scene);
}

TEST(shotgun_reach) {
    Sandbox *scene = on_a_pillar();
    scene_arm(scene, 0, WEAPON_SHOTGUN);
    scene_fire(scene, 0, 1, 0);
    sandbox_step(scene);
    Projectile last = {0};
    while (sandbox_state(scene)->projectile_count > 0) {
        last = sandbox_state(scene)->projectiles[0];
        sandbox_step(scene);
    }
    assert_true(last.pellets & 1);
    const Vec end = projectile_position(&scene->world.rules, &last, 0, last.age + 1);
    assert_within_percent(fixed_to_units(end.x) - START, 626, 3);
    sandbox_destroy(scene);
}

TEST(ninja_dash_length) {
    Sandbox *scene = alone(START, STAND);
    scene_arm(scene, 0, WEAPON_NINJA);
    scene_fire(scene, 0, 1, 0);
    scene_run(scene, 0.7);
    assert_within_percent(scene_place(scene, 0).x - START, 451, 3);
    sandbox_destroy(scene);
}

TEST(puller_slide) {
    Sandbox *scene = with_idle_tee(300);
    scene_arm(scene, 0, WEAPON_PULLER);
    scene_fire(scene, 0, 1, 0);
    scene_run(scene, 1);
    assert_near(START + 300 - scene_place(scene, 1).x, 9, 3);
    sandbox_destroy(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_reference_run_is_followed),
        cmocka_unit_test(running_and_stopping),
        cmocka_unit_test(steering_in_the_air),
        cmocka_unit_test(jumping_once_and_twice),
        cmocka_unit_test(coasting_after_a_jump),
        cmocka_unit_test(widest_gaps),
        cmocka_unit_test(highest_ledges),
        cmocka_unit_test(falling),
        cmocka_unit_test(hook_reach_to_a_wall),
        cmocka_unit_test(hook_reach_to_a_tee),
        cmocka_unit_test(rising_on_the_hook),
        cmocka_unit_test(swinging),
        cmocka_unit_test(dragging_a_hooked_tee),
        cmocka_unit_test(shoving_a_tee),
        cmocka_unit_test(hammering_a_tee),
        cmocka_unit_test(rocket_jumping),
        cmocka_unit_test(grenade_range),
        cmocka_unit_test(pistol_drop),
        cmocka_unit_test(shotgun_reach),
        cmocka_unit_test(ninja_dash_length),
        cmocka_unit_test(puller_slide),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
