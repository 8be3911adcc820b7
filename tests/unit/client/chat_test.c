// Writing a line, and where it goes.
#include "couch.h"

static const char *draft(const Couch *couch) {
    couch_settle(couch);
    return couch->match->chat.field.text;
}

static const ChatEntry *last_line(const Couch *couch) {
    return &view_journal(couch->match->crew.players[0].view)->chat[0];
}

static void compose(const char *text) {
    SDL_Event event = {.edit = {.type = SDL_TEXTEDITING}};
    text_copy(event.edit.text, sizeof event.edit.text, text);
    push(event);
}

static void note_chat(void *context, const Notice *notice) {
    *(ChatMessage *)context = notice->chat;
}

TEST(a_line_is_edited_by_whole_characters) {
    Couch *couch = couch_open(1);
    tap(SDL_SCANCODE_T);
    type("привет");
    tap(SDL_SCANCODE_BACKSPACE);
    tap(SDL_SCANCODE_LEFT);
    SDL_SetClipboardText("!\n你好");
    push((SDL_Event){.key = {SDL_KEYDOWN, .keysym = {SDL_SCANCODE_V, SDLK_v, KMOD_LCTRL, 0}}});
    assert_string_equal(draft(couch), "прив! 你好е");
    push((SDL_Event){.key = {SDL_KEYDOWN, .keysym = {SDL_SCANCODE_BACKSPACE, .mod = KMOD_LCTRL}}});
    tap(SDL_SCANCODE_HOME);
    tap(SDL_SCANCODE_DELETE);
    assert_string_equal(draft(couch), "рив! е");

    compose("にほ");
    tap(SDL_SCANCODE_RETURN);
    assert_string_equal(draft(couch), "рив! е");
    assert_string_equal(couch->match->chat.field.composing, "にほ");
    type("日本");
    assert_string_equal(draft(couch), "日本рив! е");

    for (int32_t i = 0; i < CHAT_SIZE / 2; i++) {
        type("я");
    }
    assert_int_equal(strlen(draft(couch)), CHAT_SIZE - 1);
    assert_string_equal(draft(couch) + CHAT_SIZE - 1 - strlen("ярив! е"), "ярив! е");
    couch_close(couch);
}

TEST(tab_goes_through_names_and_the_arrows_through_what_was_sent) {
    Couch *couch = couch_open(1);
    ground_guest(couch->party, "Bob the Bold", CLEAN_LINK);
    ground_guest(couch->party, "Bonnie", CLEAN_LINK);
    couch_say(couch, SDL_SCANCODE_T, "first");
    couch_say(couch, SDL_SCANCODE_T, "second");
    tap(SDL_SCANCODE_T);
    type("hi bo");
    tap(SDL_SCANCODE_TAB);
    assert_string_equal(draft(couch), "hi Bob the Bold ");
    tap(SDL_SCANCODE_TAB);
    assert_string_equal(draft(couch), "hi Bonnie ");
    for (int32_t i = 0; i < 3; i++) {
        tap(SDL_SCANCODE_UP);
    }
    assert_string_equal(draft(couch), "first");
    tap(SDL_SCANCODE_DOWN);
    tap(SDL_SCANCODE_DOWN);
    assert_string_equal(draft(couch), "hi Bonnie ");
    couch_close(couch);
}

TEST(each_channel_reaches_only_its_own) {
    Couch *couch =
        couch_open_on(screen_open(64, 64), ground_party(ground_arena(), "tdm", 0, NULL), "Ada", 1);
    const Guest *foe = ground_guest(couch->party, "Bob the Bold", CLEAN_LINK);
    ground_guest(couch->party, "Bob", CLEAN_LINK);
    ChatMessage heard = {0};
    const Listener listener = {.context = &heard};
    bus_subscribe(session_bus(foe->session), &listener, SCOPE_GLOBAL, NOTICE_CHAT, note_chat);

    couch_say(couch, SDL_SCANCODE_T, "<b>100%s</b>");
    couch_say(couch, SDL_SCANCODE_Y, "to the team");
    assert_true(chat_entry_is_on(last_line(couch), CHANNEL_TEAM));
    assert_false(chat_entry_is_on(last_line(couch), CHANNEL_ALL));
    couch_say(couch, SDL_SCANCODE_T, "/w Nobody a secret");
    assert_string_equal(heard.text, "<b>100%s</b>");

    couch_say(couch, SDL_SCANCODE_T, "/w \"bob the bold\" psst");
    assert_string_equal(heard.text, "psst");
    couch_say(couch, SDL_SCANCODE_U, "again");
    assert_string_equal(heard.text, "again");
    assert_int_equal(heard.channel, CHANNEL_WHISPER);
    assert_true(last_line(couch)->outgoing);

    couch_say(couch, SDL_SCANCODE_GRAVE, "status");
    assert_string_equal(last_line(couch)->text, "again");
    const Terminal *terminal = &couch->match->terminal;
    assert_true(terminal->composer.open && !terminal->lines[terminal->written - 1].typed);
    couch_close(couch);
}

TEST(a_whisper_does_not_go_to_whoever_takes_the_slot) {
    Couch *couch = couch_open(1);
    Guest *leaver = ground_guest(couch->party, "Bob", CLEAN_LINK);
    const PlayerId slot = guest_player(leaver);
    match_whisper_to(couch->match, slot);
    party_leave(leaver);
    couch_settle(couch);
    assert_int_equal(guest_player(ground_guest(couch->party, "Bob", CLEAN_LINK)), slot);
    type("a secret");
    tap(SDL_SCANCODE_RETURN);
    couch_settle(couch);
    assert_contains(last_line(couch)->text, "Only a person who is here");
    couch_close(couch);
}

TEST(someone_ignored_stays_silent_under_a_new_name) {
    Couch *couch = couch_open(1);
    const Guest *bore = ground_guest(couch->party, "Bob", CLEAN_LINK);
    couch_say(couch, SDL_SCANCODE_T, "/ignore Bob");
    assert_true(acquaintances_have(&couch->prefs.muted, bore->identity.key));
    session_set_seat(bore->session, 0, &(Profile){.name = "Rob"});
    session_say(bore->session, 0, CHANNEL_ALL, "blah");
    session_whisper(bore->session, 0, guest_player(couch->guest), "blah");
    couch_settle(couch);
    assert_int_equal(last_line(couch)->channel, CHANNEL_SERVER);

    couch_say(couch, SDL_SCANCODE_T, "/ignore Rob");
    session_say(bore->session, 0, CHANNEL_ALL, "sorry");
    couch_settle(couch);
    assert_string_equal(last_line(couch)->text, "sorry");
    couch_close(couch);
}

TEST(the_vote_keys_answer_an_open_vote) {
    Couch *couch = couch_open(1);
    const Guest *caller = ground_guest(couch->party, "Bob", CLEAN_LINK);
    session_say(caller->session, 0, CHANNEL_ALL, "/vote restart");
    couch_settle(couch);
    assert_true(couch->model->vote.open);
    tap(SDL_SCANCODE_F3);
    couch_settle(couch);
    assert_contains(last_line(couch)->text, "The vote passed");
    assert_false(couch->model->vote.open);
    couch_close(couch);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_line_is_edited_by_whole_characters),
        cmocka_unit_test(tab_goes_through_names_and_the_arrows_through_what_was_sent),
        cmocka_unit_test(each_channel_reaches_only_its_own),
        cmocka_unit_test(a_whisper_does_not_go_to_whoever_takes_the_slot),
        cmocka_unit_test(someone_ignored_stays_silent_under_a_new_name),
        cmocka_unit_test(the_vote_keys_answer_an_open_vote),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
