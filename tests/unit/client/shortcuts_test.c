// Shortcuts on every keyboard layout, and pads while the window is unfocused.
#include "client/platform/input/keys.h"
#include "client/screens/route_editor/route_editor.h"
#include "shared/base/text.h"
#include "tests/lab/fixtures.h"
#include "tests/lab/random_run.h"
#include "tests/unit/client/menu_fixture.h"

#include <SDL.h>

static SDL_Event key_down(SDL_Scancode place, SDL_Keycode symbol, uint16_t modifiers) {
    return (SDL_Event){.key = {SDL_KEYDOWN, .keysym = {place, symbol, .mod = modifiers}}};
}

TEST(a_shortcut_goes_by_its_letter_or_else_by_its_place) {
    static const struct {
        SDL_Keysym key;
        char letter;
    } CASES[] = {
        {{SDL_SCANCODE_Z, 0x44F, .mod = KMOD_LCTRL}, 'z'},         // Russian
        {{SDL_SCANCODE_S, 0x3C3, .mod = KMOD_RCTRL}, 's'},         // Greek
        {{SDL_SCANCODE_W, 'z', .mod = KMOD_LCTRL}, 'z'},           // AZERTY
        {{SDL_SCANCODE_Z, 'y', .mod = KMOD_LCTRL}, 'y'},           // QWERTZ
        {{SDL_SCANCODE_SLASH, 'z', .mod = KMOD_LGUI}, 'z'},        // Dvorak
        {{SDL_SCANCODE_Z, ';', .mod = KMOD_LCTRL}, 0},             // Dvorak
        {{SDL_SCANCODE_Z, 0xE0, .mod = KMOD_LCTRL}, 0},            // BÉPO
        {{SDL_SCANCODE_Z, 'z', .mod = KMOD_LCTRL | KMOD_RALT}, 0}, // AltGr
        {{SDL_SCANCODE_Z, 'z', .mod = KMOD_CAPS}, 0},
    };
    for (int32_t i = 0; i < COUNT_OF(CASES); i++) {
        assert_int_equal(key_shortcut(CASES[i].key), CASES[i].letter);
    }
}

MENU_TEST(the_route_editor_undoes_and_saves_on_a_russian_layout) {
    MenuFixture *fixture = menu_fixture_reset(state, "");
    Map *course = fixture_race_map();
    Run *run = random_run(course, 1, 2, 60 * STEPS_PER_SECOND);
    Error error;
    require(run_library_save(fixture->library, run, course, &error));
    open_page(fixture, "/runs");
    choose_control(fixture, "Edit");
    run_frames(fixture);
    const RouteEditor *editor = open_editor(fixture);
    require(editor != NULL);
    const int32_t hooks = route_presses(editor->route, TRACK_HOOK)->count;
    press_pad(fixture, "ddd>x");
    require(route_presses(editor->route, TRACK_HOOK)->count == hooks - 1);

    send_event(fixture, key_down(SDL_SCANCODE_Z, 0x44F, KMOD_LCTRL));
    assert_int_equal(route_presses(editor->route, TRACK_HOOK)->count, hooks);
    send_event(fixture, key_down(SDL_SCANCODE_Y, 0x43D, KMOD_LCTRL));
    require(route_is_unsaved(editor->route));
    send_event(fixture, key_down(SDL_SCANCODE_S, 0x44B, KMOD_LCTRL));
    assert_false(route_is_unsaved(editor->route));
    SDL_Event repeat = key_down(SDL_SCANCODE_S, 0x44B, 0);
    repeat.key.repeat = 1;
    send_event(fixture, repeat);
    assert_true(editor->shortcuts.pan_keys.y == 0);
    run_destroy(run);
    map_destroy(course);
}

static void press_and_type(TextField *field, SDL_Event key, const char *text) {
    SDL_Event typed = {.text = {.type = SDL_TEXTINPUT}};
    text_copy(typed.text.text, sizeof typed.text.text, text);
    text_field_read(field, &key);
    text_field_read(field, &typed);
}

TEST(a_shortcut_types_nothing_and_altgr_only_types) {
    require(SDL_SetClipboardText("pasted") == 0);
    TextField field = {.tail = 0};
    press_and_type(&field, key_down(SDL_SCANCODE_V, 0x43C, KMOD_LCTRL), "м");
    assert_string_equal(field.text, "pasted");
    press_and_type(&field, key_down(SDL_SCANCODE_V, 'v', KMOD_LCTRL | KMOD_RALT), "@");
    assert_string_equal(field.text, "pasted@");
}

MENU_TEST(the_menu_ignores_a_pad_while_the_window_is_unfocused) {
    const SDL_Event accept = {
        .cbutton = {SDL_CONTROLLERBUTTONDOWN, .button = SDL_CONTROLLER_BUTTON_A}};
    const SDL_Event lost = {.window = {SDL_WINDOWEVENT, .event = SDL_WINDOWEVENT_FOCUS_LOST}};
    const SDL_Event gained = {.window = {SDL_WINDOWEVENT, .event = SDL_WINDOWEVENT_FOCUS_GAINED}};
    MenuFixture *fixture = menu_fixture_at(state, "/play");
    send_event(fixture, lost);
    send_event(fixture, accept);
    assert_int_equal(fixture->action_kind, NO_ACTION);
    send_event(fixture, gained);
    send_event(fixture, accept);
    assert_int_equal(fixture->action_kind, APP_PLAY);

    send_event(fixture, (SDL_Event){.caxis = {SDL_CONTROLLERAXISMOTION,
                                              .axis = SDL_CONTROLLER_AXIS_LEFTY, .value = 32000}});
    assert_int_equal(fixture->stack.ui.input.held_direction, NAV_DOWN);
    send_event(fixture, lost);
    assert_int_equal(fixture->stack.ui.input.held_direction, NAV_NONE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_shortcut_goes_by_its_letter_or_else_by_its_place),
        cmocka_unit_test(the_route_editor_undoes_and_saves_on_a_russian_layout),
        cmocka_unit_test(a_shortcut_types_nothing_and_altgr_only_types),
        cmocka_unit_test(the_menu_ignores_a_pad_while_the_window_is_unfocused),
    };
    return cmocka_run_group_tests(tests, menu_fixture_setup, menu_fixture_teardown);
}
