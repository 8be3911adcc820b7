// From SDL's events to the input of a step.
#include "input/desk.h"
#include "screen.h"

#include <SDL_clipboard.h>
#include <stdio.h>
#include <string.h>

typedef struct {
    Desk desk;
    Session *session; // never connected: only its controls matter
} Rig;

static Rig rig_create(void) {
    const Bindings bindings = bindings_default();
    return (Rig){.desk = desk_start(&bindings, (Vec2){0, 0}),
                 .session = session_create(&(SessionSetup){.map_cache = NULL})};
}

static Intent feed(Rig *rig, SDL_Event event) {
    const Intent intent = desk_read(&rig->desk, &event);
    intent_apply(&intent, rig->session, 0);
    return intent;
}

static Intent key(Rig *rig, SDL_Scancode code, bool down) {
    return feed(rig, (SDL_Event){.key = {down ? SDL_KEYDOWN : SDL_KEYUP, .keysym.scancode = code}});
}

static void button(Rig *rig, uint8_t which, bool down) {
    feed(rig, (SDL_Event){.button = {down ? SDL_MOUSEBUTTONDOWN : SDL_MOUSEBUTTONUP,
                                     .button = which, .x = 300, .y = 200}});
}

static void move_mouse(Rig *rig, int32_t x) {
    feed(rig, (SDL_Event){.motion = {SDL_MOUSEMOTION, .x = x, .y = 200}});
}

static void focus(Rig *rig, bool gained) {
    feed(rig,
         (SDL_Event){.window = {SDL_WINDOWEVENT, .event = gained ? SDL_WINDOWEVENT_FOCUS_GAINED
                                                                 : SDL_WINDOWEVENT_FOCUS_LOST}});
}

static void type(Rig *rig, const char *text) {
    SDL_Event event = {.text = {.type = SDL_TEXTINPUT}};
    snprintf(event.text.text, sizeof event.text.text, "%s", text);
    feed(rig, event);
}

static Input take_step(Rig *rig) {
    Controls *controls = session_controls(rig->session, 0);
    const Input input = controls_input(controls, 0);
    controls_commit(controls);
    return input;
}

static Input hold_everything(Rig *rig) {
    key(rig, SDL_SCANCODE_D, true);
    key(rig, SDL_SCANCODE_SPACE, true);
    key(rig, SDL_SCANCODE_TAB, true);
    button(rig, SDL_BUTTON_LEFT, true);
    button(rig, SDL_BUTTON_RIGHT, true);
    const Input held = take_step(rig);
    assert_true(held.move == 1 && held.jump.held && held.fire.held && held.hook.held);
    return held;
}

static void expect_released(Rig *rig, Input held) {
    const Input expected = input_released(held);
    const Input actual = take_step(rig);
    assert_true(input_same_keys(&actual, &expected));
    assert_false(desk_holds(&rig->desk, ACTION_SCOREBOARD));
    assert_near(rig->desk.pointer.x, 300, 0);
}

TEST(opening_chat_releases_every_key_and_keeps_the_aim) {
    Rig rig = rig_create();
    const Input held = hold_everything(&rig);
    key(&rig, SDL_SCANCODE_T, true);
    move_mouse(&rig, 20);
    key(&rig, SDL_SCANCODE_A, true);
    expect_released(&rig, held);

    key(&rig, SDL_SCANCODE_ESCAPE, true);
    feed(&rig, (SDL_Event){.key = {SDL_KEYDOWN, .repeat = 1, .keysym.scancode = SDL_SCANCODE_A}});
    assert_int_equal(rig.desk.mode, DESK_PLAYING);
    expect_released(&rig, held);
    session_destroy(rig.session);
}

TEST(losing_focus_releases_every_key_and_keeps_the_aim) {
    Rig rig = rig_create();
    const Input held = hold_everything(&rig);
    focus(&rig, false);
    move_mouse(&rig, 20);
    expect_released(&rig, held);
    focus(&rig, true);
    expect_released(&rig, held);

    key(&rig, SDL_SCANCODE_A, true);
    assert_int_equal(take_step(&rig).move, -1);
    session_destroy(rig.session);
}

TEST(a_tap_between_two_steps_acts_for_one) {
    Rig rig = rig_create();
    key(&rig, SDL_SCANCODE_A, true);
    key(&rig, SDL_SCANCODE_A, false);
    assert_int_equal(take_step(&rig).move, -1);
    assert_int_equal(take_step(&rig).move, 0);
    session_destroy(rig.session);
}

TEST(an_action_holds_while_either_of_its_keys_does) {
    Rig rig = rig_create();
    key(&rig, SDL_SCANCODE_D, true);
    key(&rig, SDL_SCANCODE_RIGHT, true);
    take_step(&rig);
    key(&rig, SDL_SCANCODE_D, false);
    assert_int_equal(take_step(&rig).move, 1);
    key(&rig, SDL_SCANCODE_RIGHT, false);
    assert_int_equal(take_step(&rig).move, 0);
    session_destroy(rig.session);
}

TEST(chat_takes_typing_backspace_and_paste) {
    Display *display = screen_open(64, 64);
    Rig rig = rig_create();
    key(&rig, SDL_SCANCODE_Y, true);
    type(&rig, "привет");
    key(&rig, SDL_SCANCODE_BACKSPACE, true);
    SDL_SetClipboardText("!\n你好\n");
    feed(&rig,
         (SDL_Event){.key = {SDL_KEYDOWN, .keysym = {SDL_SCANCODE_V, SDLK_v, KMOD_LCTRL, 0}}});
    const Intent sent = key(&rig, SDL_SCANCODE_RETURN, true);
    require(sent.kind == INTENT_SAY);
    assert_int_equal(sent.channel, CHANNEL_TEAM);
    assert_string_equal(sent.text, "приве! 你好");
    session_destroy(rig.session);
    display_destroy(display);
}

TEST(a_full_chat_line_ends_on_a_whole_character) {
    Rig rig = rig_create();
    key(&rig, SDL_SCANCODE_T, true);
    type(&rig, "x");
    for (int32_t i = 0; i < CHAT_SIZE; i++) {
        type(&rig, "я");
    }
    assert_int_equal(strlen(rig.desk.chat.text), 1 + (CHAT_SIZE - 2) / 2 * 2);
    session_destroy(rig.session);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(opening_chat_releases_every_key_and_keeps_the_aim),
        cmocka_unit_test(losing_focus_releases_every_key_and_keeps_the_aim),
        cmocka_unit_test(a_tap_between_two_steps_acts_for_one),
        cmocka_unit_test(an_action_holds_while_either_of_its_keys_does),
        cmocka_unit_test(chat_takes_typing_backspace_and_paste),
        cmocka_unit_test(a_full_chat_line_ends_on_a_whole_character),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
