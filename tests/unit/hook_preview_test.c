// The hook's preview against the real hook.
#include "shared/sim/hook_preview.h"
#include "tests/support/scene.h"

enum { COLUMN = START / TILE_SIZE, ROW = FLOOR_ROW - 1, ANGLES = 240 };

static HookPreview preview_of(const Sandbox *scene, PlayerId id) {
    const State *state = sandbox_state(scene);
    HookPreviewScene *copy = NEW(HookPreviewScene);
    hook_preview_begin(copy, state, MAIN_STAGE);
    FOR_EACH_ID (other, state->player_ids) {
        Tee tee = state->tees[other];
        tee.input = scene->inputs[other];
        hook_preview_add_tee(copy, other, &state->players[other], &tee);
    }
    const HookPreview preview = hook_preview(copy, scene->map, &scene->world.rules, id);
    free(copy);
    return preview;
}

static HookTarget fire_real_hook(Sandbox *scene, PlayerId id) {
    button_set(&scene->inputs[id].hook, true);
    bool refused = false;
    do {
        refused |= scene_count(scene, EVENT_HOOK_REFUSED, STEP_SECONDS) > 0;
    } while (sandbox_tee(scene, id)->hook.state == HOOK_FLYING);
    button_set(&scene->inputs[id].hook, false);
    const HookState state = sandbox_tee(scene, id)->hook.state;
    return state == HOOK_ON_WALL  ? HOOK_TARGET_ROCK
           : state == HOOK_ON_TEE ? HOOK_TARGET_TEE
           : refused              ? HOOK_TARGET_UNHOOKABLE
                                  : HOOK_TARGET_NOTHING;
}

TEST(it_ends_where_the_real_hook_does_at_any_angle_and_speed) {
    Sandbox *scene = scene_field("race", NULL);
    scene_fill(scene, COLUMN - 7, ROW - 9, COLUMN - 7, ROW - 2, TILE_UNHOOKABLE);
    scene_fill(scene, COLUMN - 3, ROW - 8, COLUMN + 1, ROW - 8, TILE_SOLID);
    fixture_add_mark(scene->map, COLUMN - 3, ROW - 8, COLUMN - 2, ROW - 8,
                     (Mark){.kind = MARK_HOOK_THROUGH});
    fixture_add_mark(scene->map, COLUMN + 6, ROW - 7, COLUMN + 6, ROW - 5,
                     (Mark){.kind = MARK_HOOK_TELEPORT, .number = 1});
    fixture_add_mark(scene->map, COLUMN + 30, ROW - 9, COLUMN + 30, ROW - 9,
                     (Mark){.kind = MARK_EXIT, .number = 1});
    const PlayerId id = sandbox_place(scene, START, STAND);
    const PlayerId other = sandbox_place(scene, START + 180, STAND);
    int32_t counts[HOOK_TARGET_TEE + 1] = {0};
    int32_t teleported = 0;
    for (int32_t i = 0; i < 2 * ANGLES; i++) {
        scene_move(scene, other, START + 180, STAND);
        sandbox_step(scene);
        scene_move(scene, other, START + 180, STAND);
        scene_move(scene, id, START, STAND - 100);
        const bool moves = i >= ANGLES;
        sandbox_tee(scene, id)->velocity = moves ? (Vec){-9 * UNIT, -7 * UNIT} : (Vec){0, 0};
        scene->inputs[id].move = moves ? -1 : 0;
        scene->inputs[id].aim = i % ANGLES * TURN / ANGLES;
        const HookPreview preview = preview_of(scene, id);
        assert_int_equal(preview.target, fire_real_hook(scene, id));
        assert_true(
            vec_equal(preview.segments[preview.count - 1].to, sandbox_tee(scene, id)->hook.tip));
        assert_true(preview.target != HOOK_TARGET_TEE || preview.tee == other);
        counts[preview.target]++;
        if (preview.count > 1) {
            teleported++;
            assert_between(vec2d_from_position(preview.segments[0].to).x / TILE_SIZE, COLUMN + 5.99,
                           COLUMN + 7);
        }
    }
    for (int32_t target = 0; target < COUNT_OF(counts); target++) {
        assert_true(counts[target] >= 5);
    }
    assert_true(teleported >= 5);
    sandbox_destroy(scene);
}

TEST(it_passes_a_tee_that_cannot_be_hooked) {
    Sandbox *scene = scene_field("race", NULL);
    const PlayerId id = sandbox_place(scene, START, STAND);
    const PlayerId other = sandbox_place(scene, START + 180, STAND);
    assert_int_equal(preview_of(scene, id).target, HOOK_TARGET_TEE);
    sandbox_tee(scene, other)->solo = true;
    assert_int_equal(preview_of(scene, id).target, HOOK_TARGET_NOTHING);
    sandbox_destroy(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_ends_where_the_real_hook_does_at_any_angle_and_speed),
        cmocka_unit_test(it_passes_a_tee_that_cannot_be_hooked),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
