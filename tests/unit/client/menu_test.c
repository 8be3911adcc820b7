// The menus, driven by made-up events on a screen in memory. No test opens /join or has a friend,
// since either would search the LAN.
#include "client/app/frame_limiter.h"
#include "client/controls/bindings.h"
#include "client/screens/connecting/connecting_screen.h"
#include "shared/net/transport/known_servers.h"
#include "tests/support/process.h"
#include "tests/unit/client/menu_fixture.h"

MENU_TEST(a_pad_alone_opens_a_page_goes_back_and_starts_the_tutorial) {
    MenuFixture *fixture = menu_fixture_at(state, "/");
    choose_control(fixture, "Settings");
    assert_string_equal(shown_path(fixture), "/settings/player");
    choose_control(fixture, "Audio");
    focus_control(fixture, "Volume");
    press_pad(fixture, "ll");
    assert_string_equal(shown_path(fixture), "/settings/audio");
    assert_int_equal(fixture->prefs.audio.master, prefs_default().audio.master - 10);
    press_pad(fixture, "bb");
    assert_string_equal(shown_path(fixture), "/play");

    choose_control(fixture, "Tutorial");
    assert_int_equal(fixture->action_kind, APP_PLAY);
    assert_string_equal(fixture->action.config.map, "tutorial");
    assert_int_equal(fixture->action.config.bots, 0);
    assert_true(fixture->prefs.tutorial_offered);
}

MENU_TEST(a_pad_alone_types_a_name) {
    MenuFixture *fixture = menu_fixture_at(state, "/settings/player");
    choose_control(fixture, "Your name");
    require(fixture->stack.ui.keyboard.text != NULL);
    choose_control(fixture, "q");
    choose_control(fixture, "w");
    press_pad(fixture, "b");
    assert_string_equal(fixture->prefs.profile.name, "qw");
    assert_null(fixture->stack.ui.keyboard.text);
    assert_string_equal(shown_path(fixture), "/settings/player");
}

MENU_TEST(a_rebound_key_is_taken_from_the_action_that_had_it) {
    MenuFixture *fixture = menu_fixture_at(state, "/settings/controls");
    const KeyBindings *keys = &fixture->prefs.keys;
    focus_control(fixture, action_info(ACTION_LEFT)->label);
    KEYS(fixture, SDL_SCANCODE_RETURN, SDL_SCANCODE_SPACE);
    assert_string_equal(bindings_key_name(keys, ACTION_LEFT, 0), "Space");
    assert_string_equal(bindings_key_name(keys, ACTION_LEFT, 1), "Left");
    assert_string_equal(bindings_key_name(keys, ACTION_JUMP, 0), "");

    KEYS(fixture, SDL_SCANCODE_RETURN, SDL_SCANCODE_ESCAPE);
    assert_string_equal(bindings_key_name(keys, ACTION_LEFT, 0), "Space");
    assert_string_equal(shown_path(fixture), "/settings/controls");
}

MENU_TEST(a_pad_binds_a_button_takes_it_from_another_action_and_removes_it) {
    MenuFixture *fixture = menu_fixture_at(state, "/settings/pad");
    const Prefs *prefs = &fixture->prefs;
    focus_control(fixture, action_info(ACTION_HOOK)->label);
    press_pad(fixture, "a");
    press_pad(fixture, "b");
    assert_string_equal(bindings_name(prefs, DEVICE_PAD, ACTION_HOOK, 0), "Pad b");
    assert_string_equal(bindings_name(prefs, DEVICE_PAD, ACTION_CAMERA, 0), "");
    press_pad(fixture, "a");
    press_pad(fixture, "s");
    assert_string_equal(bindings_name(prefs, DEVICE_PAD, ACTION_HOOK, 0), "Pad b");
    press_pad(fixture, "a");
    press_pad(fixture, "b");
    assert_string_equal(bindings_name(prefs, DEVICE_PAD, ACTION_HOOK, 0), "");
    assert_string_equal(shown_path(fixture), "/settings/pad");
    assert_int_equal(prefs->keys.count, 0);
}

MENU_TEST(hosting_takes_the_saved_choices_and_replaces_a_map_that_has_gone) {
    MenuFixture *fixture = menu_fixture_at(state, "/host");
    fixture->prefs.host =
        (HostPrefs){"Party", {"atlantis", "ctf", "hard", .bots = 12}, .max_players = 8};
    KEYS(fixture, SDL_SCANCODE_RETURN);
    const ServerConfig *config = &fixture->action.config;
    assert_int_equal(fixture->action_kind, APP_HOST);
    assert_string_equal(config->name, "Party");
    assert_string_equal(config->map, "ravine");
    assert_int_equal(config->skill, SKILL_HARD);
    assert_int_equal(config->bots, 8);
}

static void send_nowhere(void *context, PeerId peer, const Packet *packet) {
    (void)context;
    (void)peer;
    (void)packet;
}

static struct {
    JoinRequest request;
    Session *session;
} joining;

// The connecting screen, on a session whose server is played by the test.
static MenuFixture *start_connecting(void **state) {
    MenuFixture *fixture = menu_fixture_at(state, "/play");
    joining.request = (JoinRequest){.address = "0.0.0.0:7", .password = "sesame"};
    joining.session = session_create(&(SessionSetup){.password = "sesame",
                                                     .sink.send = send_nowhere,
                                                     .known_servers = scratch_path("known.json")});
    screen_stack_push(&fixture->stack,
                      connecting_screen_create((ConnectingSetup){session_model(joining.session),
                                                                 .request = &joining.request}));
    run_frames(fixture);
    return fixture;
}

static int end_session(void **state) {
    screen_stack_pop(&((MenuFixture *)*state)->stack);
    session_destroy(joining.session);
    return 0;
}

static void receive(MenuFixture *fixture, Message message) {
    session_receive(joining.session, &(ReceivedMessage){.at = fixture->now, .message = message});
    session_update(joining.session, fixture->now);
    run_frames(fixture);
}

MENU_TEST(a_wait_can_be_cancelled) {
    MenuFixture *fixture = start_connecting(state);
    KEYS(fixture, SDL_SCANCODE_ESCAPE);
    assert_int_equal(fixture->action_kind, APP_LEAVE);
}

MENU_TEST(a_changed_key_is_trusted_only_on_purpose) {
    const PublicKey new_key = identity_create().key;
    Error error;
    require(known_servers_check(scratch_path("known.json"),
                                &(ServerIdentity){"", {.port = 7}, .key = identity_create().key},
                                &error));
    MenuFixture *fixture = start_connecting(state);
    receive(fixture, (Message){MESSAGE_CONNECTED, .connected = {{.port = 7}, .key = new_key}});
    KEYS(fixture, SDL_SCANCODE_RETURN);
    assert_int_equal(fixture->action_kind, APP_LEAVE);

    choose_control(fixture, "Trust this key");
    assert_int_equal(fixture->action_kind, APP_JOIN);
    assert_true(keys_equal(fixture->action.request.accepted_key, new_key));
    assert_string_equal(fixture->action.request.password, "sesame");
}

MENU_TEST(a_typed_password_is_for_the_key_that_asked) {
    const PublicKey key = identity_create().key;
    MenuFixture *fixture = start_connecting(state);
    receive(fixture, (Message){MESSAGE_CONNECTED, .connected = {{.port = 9}, .key = key}});
    receive(fixture, goodbye_message(DISCONNECT_PASSWORD, "wrong password"));
    KEYS(fixture, SDL_SCANCODE_RETURN);
    assert_int_equal(fixture->action_kind, APP_JOIN);
    assert_true(keys_equal(fixture->action.request.accepted_key, key));
}

MENU_TEST(a_lost_connection_is_resumed_with_its_token) {
    MenuFixture *fixture = start_connecting(state);
    receive(fixture,
            (Message){MESSAGE_CONNECTED, .connected = {{.port = 8}, .key = identity_create().key}});
    receive(fixture, (Message){MESSAGE_WELCOME, .welcome = {.map_name = "faraway",
                                                            .map_size = 5000,
                                                            .tunings = tunings_default(),
                                                            .resume = {{42}}}});
    receive(fixture, goodbye_message(DISCONNECT_LOST, "the connection was lost"));
    KEYS(fixture, SDL_SCANCODE_RETURN);
    assert_int_equal(fixture->action_kind, APP_JOIN);
    assert_int_equal(fixture->action.request.resume.bytes[0], 42);
}

TEST(an_unwatched_game_slows_down_but_keeps_up_with_its_server) {
    VideoPrefs video = prefs_default().video;
    assert_between(1 / frame_limiter_period(&video, 144, FOCUS_FOREGROUND), 144, 150);
    assert_near(1 / frame_limiter_period(&video, 144, FOCUS_BACKGROUND_PLAYING), 30, 0.01);
    video.frame_cap = FPS_UNCAPPED;
    assert_near(1 / frame_limiter_period(&video, 144, FOCUS_BACKGROUND_IDLE), 10, 0.01);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pad_alone_opens_a_page_goes_back_and_starts_the_tutorial),
        cmocka_unit_test(a_pad_alone_types_a_name),
        cmocka_unit_test(a_pad_binds_a_button_takes_it_from_another_action_and_removes_it),
        cmocka_unit_test(a_rebound_key_is_taken_from_the_action_that_had_it),
        cmocka_unit_test(hosting_takes_the_saved_choices_and_replaces_a_map_that_has_gone),
        cmocka_unit_test_teardown(a_wait_can_be_cancelled, end_session),
        cmocka_unit_test_teardown(a_changed_key_is_trusted_only_on_purpose, end_session),
        cmocka_unit_test_teardown(a_typed_password_is_for_the_key_that_asked, end_session),
        cmocka_unit_test_teardown(a_lost_connection_is_resumed_with_its_token, end_session),
        cmocka_unit_test(an_unwatched_game_slows_down_but_keeps_up_with_its_server),
    };
    return cmocka_run_group_tests(tests, menu_fixture_setup, menu_fixture_teardown);
}
