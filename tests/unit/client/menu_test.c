// The menus, driven by made-up events on a screen in memory. No test opens /join or has a friend,
// since either would search the LAN.
#include "app/pace.h"
#include "desk.h"
#include "session/known_servers.h"
#include "support/process.h"

TEST_AT_DESK(a_pad_alone_opens_a_page_goes_back_and_starts_the_tutorial) {
    Desk *desk = desk_at(state, "/");
    press_pad(desk, "ddda");
    assert_string_equal(desk->menu->path, "/settings/player");
    press_pad(desk, "rrradll");
    assert_string_equal(desk->menu->path, "/settings/audio");
    assert_int_equal(desk->prefs.audio.master, prefs_default().audio.master - 10);
    press_pad(desk, "bb");
    assert_string_equal(desk->menu->path, "/play");

    press_pad(desk, "dddra");
    assert_int_equal(desk->wish.kind, WISH_PLAY);
    assert_string_equal(desk->wish.config.map, "tutorial");
    assert_int_equal(desk->wish.config.bots, 0);
    assert_true(desk->prefs.tutorial_offered);
}

TEST_AT_DESK(a_pad_alone_types_a_name) {
    Desk *desk = desk_at(state, "/settings/player");
    press_pad(desk, "da");
    require(desk->menu->ui.keyboard.text != NULL);
    press_pad(desk, "darab");
    assert_string_equal(desk->prefs.profile.name, "qw");
    assert_null(desk->menu->ui.keyboard.text);
    assert_string_equal(desk->menu->path, "/settings/player");
}

TEST_AT_DESK(a_rebound_key_is_taken_from_the_action_that_had_it) {
    Desk *desk = desk_at(state, "/settings/controls");
    const KeyChoices *keys = &desk->prefs.keys;
    KEYS(desk, SDL_SCANCODE_DOWN, SDL_SCANCODE_RETURN, SDL_SCANCODE_SPACE);
    assert_string_equal(action_key(keys, ACTION_LEFT, 0), "Space");
    assert_string_equal(action_key(keys, ACTION_LEFT, 1), "Left");
    assert_string_equal(action_key(keys, ACTION_JUMP, 0), "");

    KEYS(desk, SDL_SCANCODE_RETURN, SDL_SCANCODE_ESCAPE);
    assert_string_equal(action_key(keys, ACTION_LEFT, 0), "Space");
    assert_string_equal(desk->menu->path, "/settings/controls");
}

TEST_AT_DESK(hosting_takes_the_saved_choices_and_replaces_a_map_that_has_gone) {
    Desk *desk = desk_at(state, "/host");
    desk->prefs.host =
        (HostPrefs){"Party", "atlantis", "ctf", "hard", .bots = 12, .max_players = 8};
    KEYS(desk, SDL_SCANCODE_RETURN);
    const ServerConfig *config = &desk->wish.config;
    assert_int_equal(desk->wish.kind, WISH_HOST);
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

static Desk *desk_dialling(void **state) {
    Desk *desk = desk_at(state, "/play");
    desk->invitation = (Invitation){.address = "0.0.0.0:7", .password = "sesame"};
    desk->session = session_create(&(SessionSetup){.password = "sesame",
                                                   .outlet.send = send_nowhere,
                                                   .known_servers = scratch_path("known.json")});
    menu_begin_stay(desk->menu, &(Stay){desk->session, .invitation = &desk->invitation});
    run_frames(desk);
    return desk;
}

static void receive(Desk *desk, Message message) {
    session_receive(desk->session, &(Arrival){.at = desk->now, .message = message});
    session_update(desk->session, desk->now);
    run_frames(desk);
}

TEST_AT_DESK(a_wait_can_be_cancelled) {
    Desk *desk = desk_dialling(state);
    KEYS(desk, SDL_SCANCODE_ESCAPE);
    assert_int_equal(desk->wish.kind, WISH_LEAVE);
}

TEST_AT_DESK(a_changed_key_is_trusted_only_on_purpose) {
    const PublicKey new_key = identity_create().key;
    Error error;
    require(known_servers_check(scratch_path("known.json"),
                                &(ServerIdentity){"", {.port = 7}, .key = identity_create().key},
                                &error));
    Desk *desk = desk_dialling(state);
    receive(desk, (Message){MESSAGE_CONNECTED, .connected = {{.port = 7}, .key = new_key}});
    KEYS(desk, SDL_SCANCODE_RETURN);
    assert_int_equal(desk->wish.kind, WISH_LEAVE);

    KEYS(desk, SDL_SCANCODE_RIGHT, SDL_SCANCODE_RETURN);
    assert_int_equal(desk->wish.kind, WISH_JOIN);
    assert_true(keys_equal(desk->wish.invitation.accepted_key, new_key));
    assert_string_equal(desk->wish.invitation.password, "sesame");
}

TEST_AT_DESK(a_typed_password_is_for_the_key_that_asked) {
    const PublicKey key = identity_create().key;
    Desk *desk = desk_dialling(state);
    receive(desk, (Message){MESSAGE_CONNECTED, .connected = {{.port = 9}, .key = key}});
    receive(desk, goodbye_message(PARTING_PASSWORD, "wrong password"));
    KEYS(desk, SDL_SCANCODE_RETURN);
    assert_int_equal(desk->wish.kind, WISH_JOIN);
    assert_true(keys_equal(desk->wish.invitation.accepted_key, key));
}

TEST_AT_DESK(a_lost_connection_is_resumed_with_its_token) {
    Desk *desk = desk_dialling(state);
    receive(desk,
            (Message){MESSAGE_CONNECTED, .connected = {{.port = 8}, .key = identity_create().key}});
    receive(desk, (Message){MESSAGE_WELCOME, .welcome = {.map_name = "faraway",
                                                         .map_size = 5000,
                                                         .tunings = tunings_standard(),
                                                         .resume = {{42}}}});
    receive(desk, goodbye_message(PARTING_LOST, "the connection was lost"));
    KEYS(desk, SDL_SCANCODE_RETURN);
    assert_int_equal(desk->wish.kind, WISH_JOIN);
    assert_int_equal(desk->wish.invitation.resume.bytes[0], 42);
}

TEST(an_unwatched_game_slows_down_but_keeps_up_with_its_server) {
    VideoPrefs video = prefs_default().video;
    assert_between(1 / pace_frame_period(&video, 144, ATTENTION_FULL), 144, 150);
    assert_near(1 / pace_frame_period(&video, 144, ATTENTION_CONNECTED), 30, 0.01);
    video.frame_cap = FPS_UNCAPPED;
    assert_near(1 / pace_frame_period(&video, 144, ATTENTION_NONE), 10, 0.01);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pad_alone_opens_a_page_goes_back_and_starts_the_tutorial),
        cmocka_unit_test(a_pad_alone_types_a_name),
        cmocka_unit_test(a_rebound_key_is_taken_from_the_action_that_had_it),
        cmocka_unit_test(hosting_takes_the_saved_choices_and_replaces_a_map_that_has_gone),
        cmocka_unit_test(a_wait_can_be_cancelled),
        cmocka_unit_test(a_changed_key_is_trusted_only_on_purpose),
        cmocka_unit_test(a_typed_password_is_for_the_key_that_asked),
        cmocka_unit_test(a_lost_connection_is_resumed_with_its_token),
        cmocka_unit_test(an_unwatched_game_slows_down_but_keeps_up_with_its_server),
    };
    return cmocka_run_group_tests(tests, open_screen, close_screen);
}
