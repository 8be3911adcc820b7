// From the keyboard and the mouse to what the server does with a tee.
#include "tests/unit/client/match_fixture.h"

#include "client/view/entities/emote.h"

static Input hold_everything(const MatchFixture *fixture) {
    push_key(SDL_SCANCODE_D, true);
    push_key(SDL_SCANCODE_SPACE, true);
    push_key(SDL_SCANCODE_TAB, true);
    push_click(SDL_BUTTON_LEFT, true, 740, 260);
    push_click(SDL_BUTTON_RIGHT, true, 740, 260);
    fixture_settle(fixture);
    const Input held = fixture_tee(fixture, 0)->input;
    assert_true(held.move == 1 && held.jump.held && held.fire.held && held.hook.held);
    return held;
}

static void expect_released(const MatchFixture *fixture, Input held) {
    fixture_settle(fixture);
    const Input expected = input_released(held);
    assert_true(input_same_keys(&fixture_tee(fixture, 0)->input, &expected));
    assert_false(player_view_shows_scoreboard(fixture->match->players.items[0].view));
    assert_near(fixture_aim_degrees(fixture, 0), -45, 1);
}

static void focus(bool gained) {
    push_event(
        (SDL_Event){.window = {SDL_WINDOWEVENT, .event = gained ? SDL_WINDOWEVENT_FOCUS_GAINED
                                                                : SDL_WINDOWEVENT_FOCUS_LOST}});
}

TEST(opening_chat_releases_every_key_and_keeps_the_aim) {
    MatchFixture *fixture = match_fixture_open(1);
    const Input held = hold_everything(fixture);
    assert_false(SDL_IsTextInputActive());
    push_key(SDL_SCANCODE_T, true);
    move_mouse(20, 600);
    push_key(SDL_SCANCODE_A, true);
    expect_released(fixture, held);
    assert_true(SDL_IsTextInputActive());

    push_key(SDL_SCANCODE_ESCAPE, true);
    push_event((SDL_Event){.key = {SDL_KEYDOWN, .repeat = 1, .keysym.scancode = SDL_SCANCODE_A}});
    expect_released(fixture, held);
    assert_false(SDL_IsTextInputActive() || fixture->asked_for_menu);
    match_fixture_close(fixture);
}

TEST(losing_focus_or_opening_the_menu_releases_every_key_and_keeps_the_aim) {
    MatchFixture *fixture = match_fixture_open(1);
    Input held = hold_everything(fixture);
    focus(false);
    move_mouse(20, 600);
    expect_released(fixture, held);
    focus(true);
    expect_released(fixture, held);

    held = hold_everything(fixture);
    fixture->covered = true;
    push_click(SDL_BUTTON_LEFT, true, 20, 600);
    expect_released(fixture, held);
    fixture->covered = false;
    expect_released(fixture, held);
    match_fixture_close(fixture);
}

TEST(a_tap_between_two_steps_acts_and_an_action_holds_while_either_of_its_keys_does) {
    MatchFixture *fixture = match_fixture_open(1);
    fixture_place_tee(fixture->client, 900, HALL_STAND);
    fixture_settle(fixture);
    tap_key(SDL_SCANCODE_A);
    fixture_settle(fixture);
    assert_between(vec2d_from_position(fixture_tee(fixture, 0)->position).x, 890, 899.9);

    push_key(SDL_SCANCODE_D, true);
    push_key(SDL_SCANCODE_RIGHT, true);
    push_key(SDL_SCANCODE_D, false);
    fixture_settle(fixture);
    assert_int_equal(fixture_tee(fixture, 0)->input.move, 1);
    push_key(SDL_SCANCODE_RIGHT, false);
    fixture_settle(fixture);
    assert_int_equal(fixture_tee(fixture, 0)->input.move, 0);
    match_fixture_close(fixture);
}

TEST(a_key_chosen_in_the_menu_replaces_the_default_and_shows_in_the_hints) {
    MatchFixture *fixture = match_fixture_open(1);
    fixture->covered = true;
    fixture_settle(fixture);
    KeyName name;
    require(key_name_of_event(&(SDL_Event){.key = {SDL_KEYDOWN, .keysym.scancode = SDL_SCANCODE_J}},
                              &name));
    KeyBinding choice = {.action = "left"};
    text_copy(choice.keys[0], PREF_NAME_SIZE, name.text);
    key_bindings_set(&fixture->prefs.keys, &choice);
    fixture->covered = false;
    push_key(SDL_SCANCODE_A, true);
    fixture_settle(fixture);
    assert_int_equal(fixture_tee(fixture, 0)->input.move, 0);
    push_key(SDL_SCANCODE_J, true);
    fixture_settle(fixture);
    assert_int_equal(fixture_tee(fixture, 0)->input.move, -1);
    assert_string_equal(
        input_state_key_label(&fixture->match->players.items[0].input, ACTION_LEFT).text, "J");
    match_fixture_close(fixture);
}

TEST(every_default_key_exists_and_is_bound_once) {
    const Prefs prefs = prefs_default();
    const InputState input = input_state_make(DEVICE_KEYBOARD_MOUSE, &prefs);
    Key seen[DEVICE_COUNT * ACTION_COUNT * KEYS_PER_ACTION];
    int32_t count = 0;
    for (int32_t i = 0; i < COUNT_OF(seen); i++) {
        const Device device = (Device)(i % DEVICE_COUNT);
        const int32_t slot = i / DEVICE_COUNT % KEYS_PER_ACTION;
        const Action action = (Action)(i / DEVICE_COUNT / KEYS_PER_ACTION);
        const ActionInfo *info = action_info(action);
        require(info->name != NULL && info->label != NULL);
        const Key bound = input.keys[device][action][slot];
        assert_int_equal(bound.kind != KEY_NONE,
                         (device == DEVICE_PAD ? info->pad : info->keys)[slot] != NULL);
        for (int32_t other = 0; other < count; other++) {
            assert_memory_not_equal(&bound, &seen[other], sizeof bound);
        }
        seen[count] = bound;
        count += bound.kind != KEY_NONE;
    }
}

static void note_emote(void *context, const ModelEvent *model_event) {
    *(int32_t *)context = model_event->event.amount;
}

TEST(the_emote_wheel_shows_what_was_pointed_at_and_nothing_if_the_mouse_stays) {
    MatchFixture *fixture = match_fixture_open(1);
    int32_t emote = NO_EMOTE;
    const Listener listener = {.context = &emote};
    event_bus_subscribe(session_bus(fixture->client->session), &listener, SCOPE_ANY, EVENT_EMOTE,
                        note_emote);
    tap_key(SDL_SCANCODE_E);
    fixture_settle(fixture);
    assert_int_equal(emote, NO_EMOTE);
    push_key(SDL_SCANCODE_E, true);
    move_mouse(640, 500);
    push_key(SDL_SCANCODE_E, false);
    fixture_settle(fixture);
    assert_int_equal(emote, EMOTE_COUNT / 2);
    match_fixture_close(fixture);
}

static void move_mouse_by(int32_t x, int32_t y) {
    push_event((SDL_Event){.motion = {SDL_MOUSEMOTION, .x = 5, .y = 5, .xrel = x, .yrel = y}});
}

static void set_sensitivity(MatchFixture *fixture, int32_t percent) {
    fixture->covered = true;
    fixture_settle(fixture);
    fixture->prefs.mouse_sensitivity = percent;
    fixture->covered = false;
    fixture_settle(fixture);
}

TEST(sensitivity_scales_even_the_slowest_motion_and_the_crosshair_stays_in_the_view) {
    MatchFixture *fixture = match_fixture_open(1);
    const InputState *input = &fixture->match->players.items[0].input;
    move_mouse(640, 340);
    fixture_settle(fixture);
    set_sensitivity(fixture, 10);
    for (int32_t i = 0; i < 200; i++) {
        move_mouse_by(1, 0);
    }
    push_click(SDL_BUTTON_LEFT, true, 5, 5);
    fixture_settle(fixture);
    assert_near(input->pointer.x, 660, 0.01);
    assert_near(fixture_aim_degrees(fixture, 0), -45, 1);

    set_sensitivity(fixture, 300);
    move_mouse_by(1000, -1000);
    move_mouse_by(-10, 10);
    fixture_settle(fixture);
    assert_near(input->pointer.x, 1279 - 30, 0.01);
    assert_near(input->pointer.y, 30, 0.01);

    set_sensitivity(fixture, USUAL_SENSITIVITY);
    move_mouse_by(50, 50);
    fixture_settle(fixture);
    assert_near(input->pointer.x, 5, 0);
    match_fixture_close(fixture);
}

TEST(the_packet_loss_statistic_follows_the_link) {
    TestNetwork *network = fixture_network(fixture_hall_map(60), "dm", 0, NULL);
    TestClient *client = fixture_client(network, "Ada", CLEAN_LINK);
    assert_near(client->model->net_stats.loss, 0, 0);
    client->quality.loss = 0.2;
    test_network_run(network, 20);
    assert_near(client->model->net_stats.loss, 0.2, 0.08);
    test_network_destroy(network);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(opening_chat_releases_every_key_and_keeps_the_aim),
        cmocka_unit_test(losing_focus_or_opening_the_menu_releases_every_key_and_keeps_the_aim),
        cmocka_unit_test(
            a_tap_between_two_steps_acts_and_an_action_holds_while_either_of_its_keys_does),
        cmocka_unit_test(a_key_chosen_in_the_menu_replaces_the_default_and_shows_in_the_hints),
        cmocka_unit_test(every_default_key_exists_and_is_bound_once),
        cmocka_unit_test(the_emote_wheel_shows_what_was_pointed_at_and_nothing_if_the_mouse_stays),
        cmocka_unit_test(
            sensitivity_scales_even_the_slowest_motion_and_the_crosshair_stays_in_the_view),
        cmocka_unit_test(the_packet_loss_statistic_follows_the_link),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
