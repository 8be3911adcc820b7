// Tunnelling: nothing passes through a tee between two steps, and no tee through anything.
#include "shared/base/memory.h"
#include "shared/sim/flag.h"
#include "shared/sim/mode.h"
#include "tests/support/scene.h"

#include <math.h>

#define WEIGHTLESS "gravity=0 air_friction=0 top_speed=12000 bench_time=0 time_limit=0 "

enum { MIDDLE = 1300, PHASES = 20 }; // a height in the open air; starts, spread over a step's move

static void launch(Sandbox *scene, PlayerId id, Vec2d at, Vec2d speed) {
    scene_move(scene, id, at.x, at.y);
    sandbox_tee(scene, id)->velocity =
        vec_from_units(speed.x / STEPS_PER_SECOND, speed.y / STEPS_PER_SECOND);
}

static Sandbox *scene_of_two(const char *mode, const char *tuning) {
    Sandbox *scene = scene_field(mode, tuning);
    sandbox_place(scene, 500, MIDDLE);
    sandbox_place(scene, 700, MIDDLE);
    return scene;
}

static void expect_collision(Sandbox *scene, Vec2d way, double speed, double gap, double aside) {
    const Vec2d from = {START, MIDDLE};
    launch(scene, 0, from, vec2d_scale(way, speed));
    launch(scene, 1,
           vec2d_add(from, (Vec2d){way.x * gap - way.y * aside, way.y * gap + way.x * aside}),
           vec2d_scale(way, -speed));
    bool met = false;
    for (int32_t step = 0; step < 20 && !(met && aside > 0); step++) {
        sandbox_step(scene);
        const Vec2d offset = vec2d_sub(scene_place(scene, 1), scene_place(scene, 0));
        if (offset.x * way.x + offset.y * way.y <= 0) {
            fail_msg("they pass at %g units/s from %g apart, along %g, %g", speed, gap, way.x,
                     way.y);
        }
        met |= hypot(offset.x, offset.y) < 35;
    }
    assert_true(met);
}

TEST(tees_that_meet_head_on_collide_at_any_speed) {
    static const Vec2d WAYS[] = {{1, 0}, {0, 1}, {0.6, -0.8}};
    for (int32_t way = 0; way < COUNT_OF(WAYS); way++) {
        // The slowdown would bend the last way off its line.
        Sandbox *scene = scene_of_two("dm", way < 2 ? WEIGHTLESS : WEIGHTLESS "slowdown_factor=1");
        for (int32_t speed = 500; speed <= 12000; speed += 500) {
            for (int32_t gap = 36; gap < 250; gap += 3) {
                expect_collision(scene, WAYS[way], speed, gap, 0);
                expect_collision(scene, WAYS[way], speed, gap, speed >= 3000 ? 12 : 0);
            }
        }
        sandbox_destroy(scene);
    }
}

TEST(a_collision_of_three_is_the_same_in_any_update_order) {
    Vec2d ends[3][3];
    for (int32_t shuffle = 0; shuffle < 3; shuffle++) {
        Sandbox *scene = scene_of_two("dm", WEIGHTLESS);
        sandbox_place(scene, 900, MIDDLE);
        scene->shuffle = (uint64_t)shuffle;
        launch(scene, 0, (Vec2d){START, MIDDLE - 120}, (Vec2d){0, 6000});
        launch(scene, 1, (Vec2d){START, MIDDLE}, (Vec2d){0, -3000});
        launch(scene, 2, (Vec2d){START, MIDDLE + 60}, (Vec2d){0, -6000});
        scene_run(scene, 0.2);
        for (PlayerId id = 0; id < 3; id++) {
            ends[shuffle][id] = scene_place(scene, id);
        }
        assert_true(ends[shuffle][0].y < ends[shuffle][1].y);
        assert_true(ends[shuffle][1].y < ends[shuffle][2].y);
        assert_memory_equal(ends[shuffle], ends[0], sizeof ends[0]);
        sandbox_destroy(scene);
    }
}

// Tee 0 falls at the standard top speed from above MIDDLE.
static void drop(Sandbox *scene, int32_t phase) {
    launch(scene, 0, (Vec2d){START, MIDDLE - 400 - phase * 100.0 / PHASES}, (Vec2d){0, 6000});
}

TEST(a_fast_tee_takes_a_pickup_on_its_way) {
    static const char *const MODES[] = {"dm", "race"};
    for (int32_t i = 0; i < 2 * PHASES; i++) {
        Sandbox *scene = scene_of_two(MODES[i % 2], WEIGHTLESS);
        *LIST_ADD(scene->map->pickups) =
            (Spot){START + 20, MIDDLE, .kind = PICKUP_WEAPON, .weapon = WEAPON_LASER};
        drop(scene, i / 2);
        assert_int_equal(scene_count(scene, EVENT_PICKUP, 0.15), 1);
        sandbox_destroy(scene);
    }
}

TEST(a_fast_tee_takes_and_captures_a_flag_on_its_way) {
    for (int32_t phase = 0; phase < PHASES; phase++) {
        Sandbox *scene = scene_of_two("ctf", WEIGHTLESS);
        const Team own = scene_player(scene, 0)->team;
        *LIST_ADD(scene->map->flags) = (Spot){START, MIDDLE, .team = scene_player(scene, 1)->team};
        *LIST_ADD(scene->map->flags) = (Spot){START, MIDDLE + 430, .team = own};
        flags_reset(
            &(CommitContext){scene->map, &scene->world.rules, world_edit(&scene->world), NULL},
            MAIN_STAGE);
        drop(scene, phase);
        assert_int_equal(scene_count(scene, EVENT_FLAG_CAPTURED, 0.2), 1);
        sandbox_destroy(scene);
    }
}

TEST(spikes_kill_a_fast_tee_and_return_a_fast_flag) {
    for (int32_t phase = 0; phase < PHASES; phase++) {
        Sandbox *scene = scene_of_two("ctf", WEIGHTLESS);
        scene_fill(scene, 90, MIDDLE / TILE_SIZE, 110, MIDDLE / TILE_SIZE, TILE_DEATH);
        *LIST_ADD(scene->map->flags) = (Spot){2000, STAND, .team = TEAM_RED};
        drop(scene, phase);
        const Tee *tee = sandbox_tee(scene, 0);
        Flag flag = {FLAG_DROPPED, NOBODY, tee->position, tee->velocity, .wait = 1000};
        flag.position.x += 100 * UNIT;
        world_edit(&scene->world)->flags[MAIN_STAGE][0] = flag;
        assert_int_equal(scene_count(scene, EVENT_DEATH, 0.15), 1);
        assert_int_equal(sandbox_state(scene)->flags[MAIN_STAGE][0].state, FLAG_HOME);
        sandbox_destroy(scene);
    }
}

TEST(a_shot_and_a_hook_meet_a_fast_tee_that_comes_toward_them) {
    static const Weapon WEAPONS[] = {WEAPON_PISTOL, WEAPON_GRENADE, WEAPON_NONE};
    for (int32_t i = 0; i < COUNT_OF(WEAPONS) * PHASES; i++) {
        const Weapon weapon = WEAPONS[i / PHASES];
        Sandbox *scene = scene_of_two("dm", WEIGHTLESS);
        launch(scene, 0, (Vec2d){START, MIDDLE - 500 - i % PHASES * 9}, (Vec2d){0, 6000});
        launch(scene, 1, (Vec2d){START + 29, MIDDLE}, (Vec2d){0, 0});
        if (weapon == WEAPON_NONE) {
            scene_hook(scene, 1, 0, -1);
            assert_int_equal(scene_count(scene, EVENT_HOOK_TEE, 0.15), 1);
        } else {
            scene_arm(scene, 1, weapon);
            scene_fire(scene, 1, 0, -1);
            scene_run(scene, 0.15);
            assert_int_equal(sandbox_tee(scene, 0)->health,
                             10 - scene->world.rules.weapons[weapon].damage);
        }
        sandbox_destroy(scene);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tees_that_meet_head_on_collide_at_any_speed),
        cmocka_unit_test(a_collision_of_three_is_the_same_in_any_update_order),
        cmocka_unit_test(a_fast_tee_takes_a_pickup_on_its_way),
        cmocka_unit_test(a_fast_tee_takes_and_captures_a_flag_on_its_way),
        cmocka_unit_test(spikes_kill_a_fast_tee_and_return_a_fast_flag),
        cmocka_unit_test(a_shot_and_a_hook_meet_a_fast_tee_that_comes_toward_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
