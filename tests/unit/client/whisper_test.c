// A whisper or a completed command reaches whom the player meant, or nobody.
#include "couch.h"
#include "support/transcript.h"

#include <string.h>

typedef struct {
    Guest *guest;
    Transcript heard;
} Person;

static void arrive(Person *person, const Couch *couch, const char *name) {
    person->guest = ground_guest(couch->party, name, CLEAN_LINK);
    transcript_follow(&person->heard, person->guest);
    couch_settle(couch);
}

static bool has_heard(const Person *person, const char *text) {
    return strstr(person->heard.text, text) != NULL;
}

static void rename_to(const Person *person, const char *name) {
    Profile profile = {0};
    text_copy(profile.name, sizeof profile.name, name);
    session_set_seat(person->guest->session, 0, &profile);
    party_run(person->guest->party, 0.3);
}

static const char *last_line(const Couch *couch) {
    return view_journal(couch->match->crew.players[0].view)->chat[0].text;
}

static void start_typing(const Couch *couch, const char *text) {
    tap(SDL_SCANCODE_T);
    type(text);
    couch_settle(couch);
}

static void press(const Couch *couch, SDL_Scancode code) {
    tap(code);
    couch_settle(couch);
}

TEST(an_ambiguous_name_is_asked_about) {
    Couch *couch = couch_open(1);
    Person max;
    Person max_the;
    arrive(&max, couch, "Max");
    arrive(&max_the, couch, "Max the");
    couch_say(couch, SDL_SCANCODE_T, "/w Max the code is 1");
    assert_contains(last_line(couch), "\"Max\" or \"Max the\"");
    assert_false(has_heard(&max, "code") || has_heard(&max_the, "code"));
    couch_say(couch, SDL_SCANCODE_T, "/w \"Max\" the code is 2");
    assert_true(has_heard(&max, "the code is 2") && !has_heard(&max_the, "code"));
    couch_close(couch);
}

TEST(a_beginning_or_a_look_alike_is_confirmed_first) {
    Couch *couch = couch_open(1);
    Person other;
    arrive(&other, couch, "B0bby");
    static const char *const LINES[] = {"/w B0b secret", "/w Bobby secret"};
    for (int32_t i = 0; i < COUNT_OF(LINES); i++) {
        other.heard.text[0] = '\0';
        couch_say(couch, SDL_SCANCODE_T, LINES[i]);
        push(
            (SDL_Event){.key = {SDL_KEYDOWN, .repeat = 1, .keysym.scancode = SDL_SCANCODE_RETURN}});
        couch_settle(couch);
        assert_false(has_heard(&other, "secret"));
        assert_string_equal(couch->match->chat.to_name, "B0bby");
        press(couch, SDL_SCANCODE_RETURN);
        assert_true(has_heard(&other, "secret"));
    }
    couch_close(couch);
}

TEST(a_name_or_number_that_changes_hands_while_one_types_gets_nothing) {
    Couch *couch = couch_open(1);
    Person bob;
    Person eve;
    Person heir;
    arrive(&bob, couch, "Bob");
    arrive(&eve, couch, "Eve");
    start_typing(couch, "/w Bob secret");
    rename_to(&bob, "Rob");
    rename_to(&eve, "Bob");
    press(couch, SDL_SCANCODE_RETURN);
    assert_contains(last_line(couch), "while you typed");

    start_typing(couch, "/w #1 secret");
    party_leave(bob.guest);
    couch_settle(couch);
    arrive(&heir, couch, "Rob");
    assert_int_equal(guest_player(heir.guest), 1);
    press(couch, SDL_SCANCODE_RETURN);
    assert_false(has_heard(&eve, "secret") || has_heard(&heir, "secret"));
    couch_close(couch);
}

TEST(a_reply_does_not_go_to_whoever_whispers_meanwhile) {
    Couch *couch = couch_open(1);
    Person bob;
    Person eve;
    arrive(&bob, couch, "Bob");
    arrive(&eve, couch, "Eve");
    session_whisper(bob.guest->session, 0, guest_player(couch->guest), "well?");
    couch_settle(couch);
    couch_say(couch, SDL_SCANCODE_T, "/r first");
    assert_true(has_heard(&bob, "first"));
    start_typing(couch, "/r secret");
    session_whisper(eve.guest->session, 0, guest_player(couch->guest), "hi");
    couch_settle(couch);
    press(couch, SDL_SCANCODE_RETURN);
    assert_false(has_heard(&eve, "secret"));
    couch_close(couch);
}

static void expect_no_secret(Party *party, const Message *message) {
    (void)party;
    assert_false(message->kind == MESSAGE_SAY && strstr(message->say.text, "secret") != NULL);
}

TEST(the_server_never_reads_what_was_meant_as_a_whisper) {
    Couch *couch = couch_open(1);
    Person bob;
    arrive(&bob, couch, "Bob");
    couch->party->overhear = expect_no_secret;
    couch_say(couch, SDL_SCANCODE_T, "/r secret 0");
    couch_say(couch, SDL_SCANCODE_T, "/msg Bob secret 1");
    couch_say(couch, SDL_SCANCODE_U, "/home/secret 2");
    assert_true(has_heard(&bob, "secret 1") && has_heard(&bob, "/home/secret 2"));
    couch_close(couch);
}

TEST(a_friends_name_with_another_key_is_refused) {
    Couch *couch = couch_open(1);
    acquaintances_set(&couch->prefs.friends, identity_create().key, "Anna", true);
    Person impostor;
    arrive(&impostor, couch, "\u0410nna");
    couch_say(couch, SDL_SCANCODE_T, "/w #1 secret");
    assert_contains(last_line(couch), "not your friend's");

    match_whisper_to(couch->match, guest_player(impostor.guest));
    type("secret");
    rename_to(&impostor, "Zed");
    press(couch, SDL_SCANCODE_RETURN);
    assert_false(has_heard(&impostor, "secret"));

    rename_to(&impostor, "Anna");
    acquaintances_set(&couch->prefs.friends, impostor.guest->identity.key, "Anna", true);
    couch_say(couch, SDL_SCANCODE_T, "/w Anna a namesake");
    assert_true(has_heard(&impostor, "a namesake"));
    couch_close(couch);
}

static bool is_here(const Person *person) {
    return person->guest->model->state == CONNECTION_PLAYING;
}

TEST(a_completed_name_kicks_that_player_and_no_other) {
    Couch *couch = couch_open(1);
    server_command(couch->party->server, "role Ada admin");
    Person ann;
    Person lisa;
    Person lee;
    arrive(&ann, couch, "Ann");
    arrive(&lisa, couch, "Lisa");
    static const char *const STEMS[] = {"/kick Ann L", "/kick Ann Lee", "/kick \"ann l"};
    for (int32_t i = 0; i < COUNT_OF(STEMS); i++) {
        arrive(&lee, couch, "Ann Lee");
        start_typing(couch, STEMS[i]);
        press(couch, SDL_SCANCODE_TAB);
        assert_string_equal(couch->match->chat.field.text, "/kick \"Ann Lee\" ");
        press(couch, SDL_SCANCODE_RETURN);
        assert_true(is_here(&ann) && is_here(&lisa) && !is_here(&lee));
        party_leave(lee.guest);
    }

    start_typing(couch, "/kick Li");
    press(couch, SDL_SCANCODE_TAB);
    rename_to(&lisa, "Zoe");
    rename_to(&ann, "Lisa");
    press(couch, SDL_SCANCODE_RETURN);
    assert_true(is_here(&ann) && !is_here(&lisa));
    couch_close(couch);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_ambiguous_name_is_asked_about),
        cmocka_unit_test(a_beginning_or_a_look_alike_is_confirmed_first),
        cmocka_unit_test(a_name_or_number_that_changes_hands_while_one_types_gets_nothing),
        cmocka_unit_test(a_reply_does_not_go_to_whoever_whispers_meanwhile),
        cmocka_unit_test(the_server_never_reads_what_was_meant_as_a_whisper),
        cmocka_unit_test(a_friends_name_with_another_key_is_refused),
        cmocka_unit_test(a_completed_name_kicks_that_player_and_no_other),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
