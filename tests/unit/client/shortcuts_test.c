// Shortcuts on every keyboard layout, and pads while the window is unfocused.
#include "app/pipelines.h"
#include "base/text.h"
#include "desk.h"
#include "lab/grounds.h"
#include "lab/ramble.h"
#include "route_editor/core.h"

#include <SDL.h>

static SDL_Event key_down(SDL_Scancode place, SDL_Keycode symbol, uint16_t modifiers) {
    return (SDL_Event){.key = {SDL_KEYDOWN, .keysym = {place, symbol, .mod = modifiers}}};
}

static void send(Desk *desk, SDL_Event event) {
    menu_input(desk->menu, &event, 1);
    run_frames(desk);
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

TEST_AT_DESK(the_route_editor_undoes_and_saves_on_a_russian_layout) {
    Desk *desk = desk_afresh(state);
    Map *course = ground_course();
    Run *run = ramble(course, 1, 2, 60 * STEPS_PER_SECOND);
    Error error;
    require(logbook_save(desk->logbook, run, course, &error));
    menu_open(desk->menu, "/runs");
    run_frames(desk);
    press_pad(desk, "ra");
    const RouteEditor *editor = desk->menu->route_editor;
    require(editor != NULL);
    const int32_t hooks = lane_presses(editor, LANE_HOOK)->count;
    press_pad(desk, "ddd>x");
    require(lane_presses(editor, LANE_HOOK)->count == hooks - 1);

    send(desk, key_down(SDL_SCANCODE_Z, 0x44F, KMOD_LCTRL));
    assert_int_equal(lane_presses(editor, LANE_HOOK)->count, hooks);
    send(desk, key_down(SDL_SCANCODE_Y, 0x43D, KMOD_LCTRL));
    require(route_is_unsaved(editor->route));
    send(desk, key_down(SDL_SCANCODE_S, 0x44B, KMOD_LCTRL));
    assert_false(route_is_unsaved(editor->route));
    SDL_Event repeat = key_down(SDL_SCANCODE_S, 0x44B, 0);
    repeat.key.repeat = 1;
    send(desk, repeat);
    assert_true(editor->pan_keys.y == 0);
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

// Through SDL's queue, as the game reads it.
static void deliver(Desk *desk, bool *unfocused, SDL_Event event) {
    SDL_PumpEvents();
    SDL_FlushEvents(SDL_FIRSTEVENT, SDL_LASTEVENT);
    require(SDL_PushEvent(&event) == 1);
    DeviceEvents events = {0};
    events_run(&(EventsPipe){.display = desk->display, .events = &events, .unfocused = unfocused});
    input_run(&(InputPipe){&events, .menu = desk->menu, .prefs = &desk->prefs});
    free(events.items);
    run_frames(desk);
}

TEST_AT_DESK(the_menu_ignores_a_pad_while_the_window_is_unfocused) {
    const SDL_Event accept = {
        .cbutton = {SDL_CONTROLLERBUTTONDOWN, .button = SDL_CONTROLLER_BUTTON_A}};
    const SDL_Event lost = {.window = {SDL_WINDOWEVENT, .event = SDL_WINDOWEVENT_FOCUS_LOST}};
    const SDL_Event gained = {.window = {SDL_WINDOWEVENT, .event = SDL_WINDOWEVENT_FOCUS_GAINED}};
    Desk *desk = desk_at(state, "/play");
    bool unfocused = false;
    deliver(desk, &unfocused, lost);
    deliver(desk, &unfocused, accept);
    assert_int_equal(desk->wish.kind, WISH_NONE);
    deliver(desk, &unfocused, gained);
    deliver(desk, &unfocused, accept);
    assert_int_equal(desk->wish.kind, WISH_PLAY);

    deliver(desk, &unfocused,
            (SDL_Event){.caxis = {SDL_CONTROLLERAXISMOTION, .axis = SDL_CONTROLLER_AXIS_LEFTY,
                                  .value = 32000}});
    assert_int_equal(desk->menu->ui.gestures.leaning, NAV_DOWN);
    deliver(desk, &unfocused, lost);
    assert_int_equal(desk->menu->ui.gestures.leaning, NAV_NONE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_shortcut_goes_by_its_letter_or_else_by_its_place),
        cmocka_unit_test(the_route_editor_undoes_and_saves_on_a_russian_layout),
        cmocka_unit_test(a_shortcut_types_nothing_and_altgr_only_types),
        cmocka_unit_test(the_menu_ignores_a_pad_while_the_window_is_unfocused),
    };
    return cmocka_run_group_tests(tests, open_screen, close_screen);
}
