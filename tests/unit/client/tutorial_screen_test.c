// The tutorial on the client: the keys that it names, its skip key, and the match that it ends in.
#include "client/controls/key_text.h"
#include "client/screens/match/tutorial_exits.h"
#include "client/view/hud/lesson_text.h"
#include "tests/unit/client/match_fixture.h"
#include "tests/unit/tutorial_player.h"

#include <string.h>

static void assert_expands(const InputState *input, const char *text, const char *expected) {
    char expanded[256];
    key_text_expand(input, text, expanded, sizeof expanded);
    assert_string_equal(expanded, expected);
}

TEST(text_names_the_players_own_keys_on_the_device_in_use) {
    Display *display = test_display_open(64, 64);
    Prefs prefs = prefs_default();
    bindings_set(&prefs, DEVICE_KEYBOARD_MOUSE, ACTION_JUMP, 0, "W");
    bindings_set(&prefs, DEVICE_KEYBOARD_MOUSE, ACTION_SHOTGUN, 0, "Q");
    bindings_set(&prefs, DEVICE_KEYBOARD_MOUSE, ACTION_HOOK, 0, "");
    bindings_set(&prefs, DEVICE_PAD, ACTION_JUMP, 0, "Pad x");
    const InputState keys = input_state_make(DEVICE_KEYBOARD_MOUSE, &prefs);
    const InputState pad = input_state_make(DEVICE_PAD, &prefs);
    assert_expands(&keys, "{run}, {jump}, {aim}, {hook}", "A / D, W, Mouse, (no key)");
    assert_expands(&pad, "{run}, {jump}, {aim}, {hook}", "Left stick, X, Right stick, LT");
    assert_expands(&keys, lesson_instruction(LESSON_SHOTGUN, TASK_SELECT, &keys),
                   "Press Q to take the shotgun.");
    assert_expands(&pad, lesson_instruction(LESSON_SHOTGUN, TASK_SELECT, &pad),
                   "Tap RB until you hold the shotgun.");
    assert_expands(&keys, "{ {jumps} {{jump}} %s {jump", "{ {jumps} {W} %s {jump");
    char small[6];
    key_text_expand(&pad, "é{aim}é", small, sizeof small);
    assert_string_equal(small, "éRig");
    display_destroy(display);
}

static void assert_has_all_keys(const InputState *input, const char *text) {
    char expanded[DESIGN_SIGN_SIZE];
    key_text_expand(input, text, expanded, sizeof expanded);
    if (strchr(expanded, '{') != NULL || strstr(expanded, "(no key)") != NULL) {
        fail_msg("a key is missing in \"%s\"", expanded);
    }
}

TEST(every_sentence_and_sign_has_its_keys_on_both_devices) {
    Display *display = test_display_open(64, 64);
    const Prefs prefs = prefs_default();
    Map *map = tutorial_map();
    assert_true(map->design.signs.count > 0);
    for (Device device = 0; device < DEVICE_COUNT; device++) {
        const InputState input = input_state_make(device, &prefs);
        for (LessonId id = 0; id < LESSON_COUNT; id++) {
            const bool has_weapon = lesson_info(id)->weapon != WEAPON_NONE;
            for (LessonTaskKind task = has_weapon ? TASK_PICK_UP : TASK_PERFORM;
                 task <= TASK_CARRY_FLAG; task++) {
                assert_has_all_keys(&input, lesson_instruction(id, task, &input));
                assert_has_all_keys(&input, lesson_hint(id, task));
            }
            assert_has_all_keys(&input, lesson_missed_move_text(id));
        }
        for (int32_t i = 0; i < map->design.signs.count; i++) {
            assert_has_all_keys(&input, map->design.signs.items[i].text);
        }
    }
    map_destroy(map);
    display_destroy(display);
}

TEST(its_key_skips_the_last_step_and_a_match_against_easy_bots_follows) {
    MatchFixture *fixture =
        match_fixture_open_on(test_display_open(320, 200), tutorial_network(), "Ada", 1);
    tutorial_go_to(fixture->client, LESSON_FLAG);
    test_network_state(fixture->network)->stages[MAIN_STAGE].lesson.age = 60 * STEPS_PER_SECOND;
    fixture_settle(fixture);
    tap_key(SDL_SCANCODE_F3);
    fixture_settle(fixture);
    assert_int_equal(fixture->model->now->stages[MAIN_STAGE].lesson.id, LESSON_COUNT);

    AppActions actions = {0};
    tutorial_exits_leave_when_over(fixture->model, 0, &actions);
    assert_int_equal(actions.count, 0);
    test_network_run(fixture->network, TUTORIAL_END_STEPS * STEP_SECONDS);
    tutorial_exits_leave_when_over(fixture->model, 0, &actions);
    require(actions.count == 1 && actions.items[0].kind == APP_PLAY);
    assert_int_equal(actions.items[0].config.skill, SKILL_EASY);
    assert_int_equal(actions.items[0].config.bots, QUICK_MATCH_PLAYERS);
    assert_string_not_equal(actions.items[0].config.map, TUTORIAL_MAP);
    free(actions.items);
    match_fixture_close(fixture);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(text_names_the_players_own_keys_on_the_device_in_use),
        cmocka_unit_test(every_sentence_and_sign_has_its_keys_on_both_devices),
        cmocka_unit_test(its_key_skips_the_last_step_and_a_match_against_easy_bots_follows),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
