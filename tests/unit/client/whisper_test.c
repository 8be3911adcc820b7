// A whisper or a completed command reaches whom the player meant, or nobody.
#include "tests/support/transcript.h"
#include "tests/unit/client/match_fixture.h"

#include <string.h>

typedef struct {
    TestClient *client;
    Transcript heard;
} Person;

static void arrive(Person *person, const MatchFixture *fixture, const char *name) {
    person->client = fixture_client(fixture->network, name, CLEAN_LINK);
    transcript_follow(&person->heard, person->client);
    fixture_settle(fixture);
}

static bool has_heard(const Person *person, const char *text) {
    return strstr(person->heard.text, text) != NULL;
}

static void rename_to(const Person *person, const char *name) {
    Profile profile = {0};
    text_copy(profile.name, sizeof profile.name, name);
    session_set_seat(person->client->session, 0, &profile);
    test_network_run(person->client->network, 0.3);
}

static const char *last_line(const MatchFixture *fixture) {
    return player_view_message_log(fixture->match->players.items[0].view)->chat[0].text;
}

static void start_typing(const MatchFixture *fixture, const char *text) {
    tap_key(SDL_SCANCODE_T);
    type_text(text);
    fixture_settle(fixture);
}

static void press(const MatchFixture *fixture, SDL_Scancode code) {
    tap_key(code);
    fixture_settle(fixture);
}

TEST(an_ambiguous_name_is_asked_about) {
    MatchFixture *fixture = match_fixture_open(1);
    Person max;
    Person max_the;
    arrive(&max, fixture, "Max");
    arrive(&max_the, fixture, "Max the");
    fixture_say(fixture, SDL_SCANCODE_T, "/w Max the code is 1");
    assert_contains(last_line(fixture), "\"Max\" or \"Max the\"");
    assert_false(has_heard(&max, "code") || has_heard(&max_the, "code"));
    fixture_say(fixture, SDL_SCANCODE_T, "/w \"Max\" the code is 2");
    assert_true(has_heard(&max, "the code is 2") && !has_heard(&max_the, "code"));
    match_fixture_close(fixture);
}

TEST(a_partial_or_similar_name_is_confirmed_first) {
    MatchFixture *fixture = match_fixture_open(1);
    Person other;
    arrive(&other, fixture, "B0bby");
    static const char *const LINES[] = {"/w B0b secret", "/w Bobby secret"};
    for (int32_t i = 0; i < COUNT_OF(LINES); i++) {
        other.heard.text[0] = '\0';
        fixture_say(fixture, SDL_SCANCODE_T, LINES[i]);
        push_event(
            (SDL_Event){.key = {SDL_KEYDOWN, .repeat = 1, .keysym.scancode = SDL_SCANCODE_RETURN}});
        fixture_settle(fixture);
        assert_false(has_heard(&other, "secret"));
        assert_string_equal(fixture->match->router.chat.to_name, "B0bby");
        press(fixture, SDL_SCANCODE_RETURN);
        assert_true(has_heard(&other, "secret"));
    }
    match_fixture_close(fixture);
}

TEST(a_name_or_number_that_passes_to_another_player_while_typing_gets_nothing) {
    MatchFixture *fixture = match_fixture_open(1);
    Person bob;
    Person eve;
    Person successor;
    arrive(&bob, fixture, "Bob");
    arrive(&eve, fixture, "Eve");
    start_typing(fixture, "/w Bob secret");
    rename_to(&bob, "Rob");
    rename_to(&eve, "Bob");
    press(fixture, SDL_SCANCODE_RETURN);
    assert_contains(last_line(fixture), "while you typed");

    start_typing(fixture, "/w #1 secret");
    test_client_leave(bob.client);
    fixture_settle(fixture);
    arrive(&successor, fixture, "Rob");
    assert_int_equal(test_client_player(successor.client), 1);
    press(fixture, SDL_SCANCODE_RETURN);
    assert_false(has_heard(&eve, "secret") || has_heard(&successor, "secret"));
    match_fixture_close(fixture);
}

TEST(a_reply_does_not_go_to_whoever_whispers_meanwhile) {
    MatchFixture *fixture = match_fixture_open(1);
    Person bob;
    Person eve;
    arrive(&bob, fixture, "Bob");
    arrive(&eve, fixture, "Eve");
    session_whisper(bob.client->session, 0, test_client_player(fixture->client), "well?");
    fixture_settle(fixture);
    fixture_say(fixture, SDL_SCANCODE_T, "/r first");
    assert_true(has_heard(&bob, "first"));
    start_typing(fixture, "/r secret");
    session_whisper(eve.client->session, 0, test_client_player(fixture->client), "hi");
    fixture_settle(fixture);
    press(fixture, SDL_SCANCODE_RETURN);
    assert_false(has_heard(&eve, "secret"));
    match_fixture_close(fixture);
}

static void expect_no_secret(TestNetwork *network, const Message *message) {
    (void)network;
    assert_false(message->kind == MESSAGE_SAY && strstr(message->say.text, "secret") != NULL);
}

TEST(the_server_never_reads_what_was_meant_as_a_whisper) {
    MatchFixture *fixture = match_fixture_open(1);
    Person bob;
    arrive(&bob, fixture, "Bob");
    fixture->network->on_message = expect_no_secret;
    fixture_say(fixture, SDL_SCANCODE_T, "/r secret 0");
    fixture_say(fixture, SDL_SCANCODE_T, "/msg Bob secret 1");
    fixture_say(fixture, SDL_SCANCODE_U, "/home/secret 2");
    assert_true(has_heard(&bob, "secret 1") && has_heard(&bob, "/home/secret 2"));
    match_fixture_close(fixture);
}

TEST(a_friends_name_with_another_key_is_refused) {
    MatchFixture *fixture = match_fixture_open(1);
    known_players_set(&fixture->prefs.friends, identity_create().key, "Anna", true);
    Person impostor;
    arrive(&impostor, fixture, "\u0410nna");
    fixture_say(fixture, SDL_SCANCODE_T, "/w #1 secret");
    assert_contains(last_line(fixture), "not your friend's");

    local_match_whisper_to(fixture->match, test_client_player(impostor.client));
    type_text("secret");
    rename_to(&impostor, "Zed");
    press(fixture, SDL_SCANCODE_RETURN);
    assert_false(has_heard(&impostor, "secret"));

    rename_to(&impostor, "Anna");
    known_players_set(&fixture->prefs.friends, impostor.client->identity.key, "Anna", true);
    fixture_say(fixture, SDL_SCANCODE_T, "/w Anna a namesake");
    assert_true(has_heard(&impostor, "a namesake"));
    match_fixture_close(fixture);
}

TEST(a_friend_on_the_community_is_guarded_too) {
    MatchFixture *fixture = match_fixture_open(1);
    community_set_contact(&fixture->community,
                          &(Contact){{identity_create().key, "Anna"}, .relation = RELATION_FRIEND});
    Person impostor;
    arrive(&impostor, fixture, "Anna");
    fixture_say(fixture, SDL_SCANCODE_T, "/w Anna secret");
    assert_contains(last_line(fixture), "not your friend's");
    assert_false(has_heard(&impostor, "secret"));

    fixture->community.contacts.items[0].player.key = impostor.client->identity.key;
    fixture_say(fixture, SDL_SCANCODE_T, "/w Anna secret");
    assert_true(has_heard(&impostor, "secret"));
    community_model_release(&fixture->community);
    match_fixture_close(fixture);
}

static bool is_here(const Person *person) {
    return person->client->model->state == CONNECTION_PLAYING;
}

TEST(a_completed_name_kicks_that_player_and_no_other) {
    MatchFixture *fixture = match_fixture_open(1);
    server_command(fixture->network->server, "role Ada admin");
    Person ann;
    Person lisa;
    Person lee;
    arrive(&ann, fixture, "Ann");
    arrive(&lisa, fixture, "Lisa");
    static const char *const PREFIXES[] = {"/kick Ann L", "/kick Ann Lee", "/kick \"ann l"};
    for (int32_t i = 0; i < COUNT_OF(PREFIXES); i++) {
        arrive(&lee, fixture, "Ann Lee");
        start_typing(fixture, PREFIXES[i]);
        press(fixture, SDL_SCANCODE_TAB);
        assert_string_equal(fixture->match->router.chat.field.text, "/kick \"Ann Lee\" ");
        press(fixture, SDL_SCANCODE_RETURN);
        assert_true(is_here(&ann) && is_here(&lisa) && !is_here(&lee));
        test_client_leave(lee.client);
    }

    start_typing(fixture, "/kick Li");
    press(fixture, SDL_SCANCODE_TAB);
    rename_to(&lisa, "Zoe");
    rename_to(&ann, "Lisa");
    press(fixture, SDL_SCANCODE_RETURN);
    assert_true(is_here(&ann) && !is_here(&lisa));
    match_fixture_close(fixture);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_ambiguous_name_is_asked_about),
        cmocka_unit_test(a_partial_or_similar_name_is_confirmed_first),
        cmocka_unit_test(a_name_or_number_that_passes_to_another_player_while_typing_gets_nothing),
        cmocka_unit_test(a_reply_does_not_go_to_whoever_whispers_meanwhile),
        cmocka_unit_test(the_server_never_reads_what_was_meant_as_a_whisper),
        cmocka_unit_test(a_friends_name_with_another_key_is_refused),
        cmocka_unit_test(a_friend_on_the_community_is_guarded_too),
        cmocka_unit_test(a_completed_name_kicks_that_player_and_no_other),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
