// CI builds this with gcc and clang, at -O0 and -O2. All four must find the same hashes.
#include "shared/sim/fields.h"
#include "shared/sim/mode.h"
#include "shared/sim/terrain.h"
#include "tests/lab/fixtures.h"
#include "tests/lab/random_input.h"
#include "tests/lab/random_match.h"
#include "tests/support/scene.h"

#include <math.h>
#include <string.h>

#define EVERY_WEAPON                                                                               \
    "ninja_return=2 shotgun_at_spawn=1 grenade_at_spawn=1 laser_at_spawn=1 puller_at_spawn=1 "

static RandomMatchResult random_match(const char *mode, int32_t ticks, uint64_t shuffle) {
    const Tunings tunings = fixture_tunings(EVERY_WEAPON "score_limit=150 friendly_fire=1");
    Map *map = mode_named(mode)->race ? fixture_race_map() : fixture_arena_map();
    Sandbox *sandbox = sandbox_create(map, mode, &tunings, 7);
    sandbox->shuffle = shuffle;
    const RandomMatchResult result = random_match_run(sandbox, 64, ticks, 7);
    sandbox_destroy(sandbox);
    return result;
}

// A change to this figure is a change of the rules: raise PROTOCOL_VERSION with it and, if a
// tee moves differently, SIMULATION_VERSION.
TEST(a_fight_of_64_has_the_pinned_hash) {
    const uint64_t pinned = 0x6a88e15590f8b436;
    assert_int_equal(random_match("dm", 900, 0).hash, pinned);
    assert_int_equal(random_match("dm", 900, 1).hash, pinned);
    assert_int_equal(random_match("dm", 900, 2).hash, pinned);
}

TEST(races_among_every_kind_of_mark_have_the_pinned_hash) {
    uint64_t hash = 0;
    for (uint32_t seed = 1; seed <= 16; seed++) {
        Sandbox *game =
            sandbox_create(fixture_random_map(&(Random){.seed = seed}), "race", NULL, seed);
        game->shuffle = seed % 2;
        hash = hash_add(hash, random_match_run(game, 8, 150, seed).hash);
        sandbox_destroy(game);
    }
    assert_int_equal(hash, 0x94f5849ce833ae45);
}

TEST(a_race_of_64_has_the_pinned_hash) {
    assert_int_equal(random_match("race", 900, 0).hash, 0x715134f52ceb6ef1);
}

TEST(update_order_matters_in_no_mode) {
    for (int32_t i = 0; mode_at(i) != NULL; i++) {
        const RandomMatchResult plain = random_match(mode_at(i)->name, 600, 0);
        assert_true(plain.kills > 30 || mode_at(i)->race);
        assert_int_equal(random_match(mode_at(i)->name, 600, 3).hash, plain.hash);
    }
}

TEST(a_random_match_uses_every_weapon_and_leaves_nobody_in_a_wall) {
    const Tunings tunings = fixture_tunings(EVERY_WEAPON "score_limit=1000");
    Sandbox *sandbox = sandbox_create(fixture_arena_map(), "dm", &tunings, 7);
    RandomInput random_input[64];
    for (int32_t i = 0; i < COUNT_OF(random_input); i++) {
        random_input[sandbox_join(sandbox, false)] =
            (RandomInput){.random.seed = hash_add(7, (uint64_t)i)};
    }
    int32_t hits[WEAPON_COUNT] = {0};
    for (int32_t step = 0; step < 1800; step++) {
        for (PlayerId id = 0; id < COUNT_OF(random_input); id++) {
            const Tee *tee = sandbox_tee(sandbox, id);
            require(tee->state != TEE_ALIVE ||
                    terrain_fits(sandbox->map, TEE_SHAPE, tee->position));
            sandbox->inputs[id] = random_input_next(&random_input[id]);
        }
        sandbox_step(sandbox);
        for (int32_t i = 0; i < sandbox->events.count; i++) {
            hits[sandbox->events.items[i].weapon] += sandbox->events.items[i].kind == EVENT_HIT;
        }
    }
    for (Weapon weapon = WEAPON_HAMMER; weapon < WEAPON_COUNT; weapon++) {
        assert_true(hits[weapon] > 0);
    }
    sandbox_destroy(sandbox);
}

static void trace_hooking(bool holder_first, Vec2d *holder_path, Vec2d *target_path,
                          int32_t steps) {
    Sandbox *scene = scene_field("dm", NULL);
    const PlayerId first = sandbox_place(scene, START + (holder_first ? 0 : 250), STAND);
    const PlayerId second = sandbox_place(scene, START + (holder_first ? 250 : 0), STAND);
    const PlayerId holder = holder_first ? first : second;
    const PlayerId target = holder_first ? second : first;
    scene_hook(scene, holder, 1, 0);
    scene->inputs[holder].move = 1;
    for (int32_t step = 0; step < steps; step++) {
        scene->inputs[target].jump.presses = step < 10 ? 0 : 1;
        sandbox_step(scene);
        holder_path[step] = scene_place(scene, holder);
        target_path[step] = scene_place(scene, target);
    }
    assert_true(target_path[25].x < START + 240);
    sandbox_destroy(scene);
}

TEST(who_spawned_first_does_not_change_a_hook) {
    Vec2d paths[2][2][90];
    trace_hooking(true, paths[0][0], paths[0][1], 90);
    trace_hooking(false, paths[1][0], paths[1][1], 90);
    assert_memory_equal(paths[0], paths[1], sizeof paths[0]);
}

TEST(a_step_leaves_the_old_cores_alone) {
    Sandbox *sandbox = sandbox_create(fixture_arena_map(), "ctf", NULL, 7);
    random_match_run(sandbox, 32, 200, 7);
    const uint64_t before = state_hash(sandbox_state(sandbox), sandbox->map);
    sandbox_step(sandbox);
    assert_int_not_equal(state_hash(sandbox_state(sandbox), sandbox->map), before);
    world_undo(&sandbox->world);
    assert_int_equal(state_hash(sandbox_state(sandbox), sandbox->map), before);
    sandbox_destroy(sandbox);
}

TEST(integer_trigonometry_agrees_with_the_real_thing) {
    for (Angle angle = 0; angle < TURN; angle++) {
        const Vec v = vec_from_angle(angle, RATIO_ONE);
        assert_near(v.x, RATIO_ONE * cos(angle_to_radians(angle)), 1);
        assert_near(v.y, RATIO_ONE * sin(angle_to_radians(angle)), 1);
        assert_int_equal(vec_angle(v), angle);
    }
    for (int64_t root = 1; root < INT32_MAX / 3; root = root * 3 + 1) {
        assert_int_equal(fixed_sqrt(root * root), root);
        assert_int_equal(fixed_sqrt(root * root - 1), root - 1);
    }
    assert_near(ratio_log2(3 * RATIO_ONE), RATIO_ONE * log2(3), 1);
    assert_near(ratio_exp2_negative(RATIO_ONE * 7 / 4), RATIO_ONE * exp2(-1.75), 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_fight_of_64_has_the_pinned_hash),
        cmocka_unit_test(races_among_every_kind_of_mark_have_the_pinned_hash),
        cmocka_unit_test(a_race_of_64_has_the_pinned_hash),
        cmocka_unit_test(update_order_matters_in_no_mode),
        cmocka_unit_test(a_random_match_uses_every_weapon_and_leaves_nobody_in_a_wall),
        cmocka_unit_test(who_spawned_first_does_not_change_a_hook),
        cmocka_unit_test(a_step_leaves_the_old_cores_alone),
        cmocka_unit_test(integer_trigonometry_agrees_with_the_real_thing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
