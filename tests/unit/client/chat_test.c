// Editing a line of chat, and who receives it.
#include "tests/unit/client/match_fixture.h"

static const char *draft(const MatchFixture *fixture) {
    fixture_settle(fixture);
    return fixture->match->router.chat.field.text;
}

static const ChatEntry *last_line(const MatchFixture *fixture) {
    return &player_view_message_log(fixture->match->players.items[0].view)->chat[0];
}

static void compose(const char *text) {
    SDL_Event event = {.edit = {.type = SDL_TEXTEDITING}};
    text_copy(event.edit.text, sizeof event.edit.text, text);
    push_event(event);
}

static void note_chat(void *context, const ModelEvent *model_event) {
    *(ChatMessage *)context = model_event->chat;
}

TEST(a_line_is_edited_by_whole_characters) {
    MatchFixture *fixture = match_fixture_open(1);
    tap_key(SDL_SCANCODE_T);
    type_text("привет");
    tap_key(SDL_SCANCODE_BACKSPACE);
    tap_key(SDL_SCANCODE_LEFT);
    SDL_SetClipboardText("!\n你好");
    push_event(
        (SDL_Event){.key = {SDL_KEYDOWN, .keysym = {SDL_SCANCODE_V, SDLK_v, KMOD_LCTRL, 0}}});
    assert_string_equal(draft(fixture), "прив! 你好е");
    push_event(
        (SDL_Event){.key = {SDL_KEYDOWN, .keysym = {SDL_SCANCODE_BACKSPACE, .mod = KMOD_LCTRL}}});
    tap_key(SDL_SCANCODE_HOME);
    tap_key(SDL_SCANCODE_DELETE);
    assert_string_equal(draft(fixture), "рив! е");

    compose("にほ");
    tap_key(SDL_SCANCODE_RETURN);
    assert_string_equal(draft(fixture), "рив! е");
    assert_string_equal(fixture->match->router.chat.field.composing, "にほ");
    type_text("日本");
    assert_string_equal(draft(fixture), "日本рив! е");

    for (int32_t i = 0; i < CHAT_SIZE / 2; i++) {
        type_text("я");
    }
    assert_int_equal(strlen(draft(fixture)), CHAT_SIZE - 1);
    assert_string_equal(draft(fixture) + CHAT_SIZE - 1 - strlen("ярив! е"), "ярив! е");
    match_fixture_close(fixture);
}

TEST(tab_goes_through_names_and_the_arrows_through_what_was_sent) {
    MatchFixture *fixture = match_fixture_open(1);
    fixture_client(fixture->network, "Bob the Bold", CLEAN_LINK);
    fixture_client(fixture->network, "Bonnie", CLEAN_LINK);
    fixture_say(fixture, SDL_SCANCODE_T, "first");
    fixture_say(fixture, SDL_SCANCODE_T, "second");
    tap_key(SDL_SCANCODE_T);
    type_text("hi bo");
    tap_key(SDL_SCANCODE_TAB);
    assert_string_equal(draft(fixture), "hi Bob the Bold ");
    tap_key(SDL_SCANCODE_TAB);
    assert_string_equal(draft(fixture), "hi Bonnie ");
    for (int32_t i = 0; i < 3; i++) {
        tap_key(SDL_SCANCODE_UP);
    }
    assert_string_equal(draft(fixture), "first");
    tap_key(SDL_SCANCODE_DOWN);
    tap_key(SDL_SCANCODE_DOWN);
    assert_string_equal(draft(fixture), "hi Bonnie ");
    match_fixture_close(fixture);
}

TEST(each_channel_reaches_only_its_members) {
    MatchFixture *fixture = match_fixture_open_on(
        test_display_open(64, 64), fixture_network(fixture_arena_map(), "tdm", 0, NULL), "Ada", 1);
    const TestClient *opponent = fixture_client(fixture->network, "Bob the Bold", CLEAN_LINK);
    fixture_client(fixture->network, "Bob", CLEAN_LINK);
    ChatMessage heard = {0};
    const Listener listener = {.context = &heard};
    event_bus_subscribe(session_bus(opponent->session), &listener, SCOPE_GLOBAL, MODEL_EVENT_CHAT,
                        note_chat);

    fixture_say(fixture, SDL_SCANCODE_T, "<b>100%s</b>");
    fixture_say(fixture, SDL_SCANCODE_Y, "to the team");
    assert_true(chat_entry_is_on(last_line(fixture), CHANNEL_TEAM));
    assert_false(chat_entry_is_on(last_line(fixture), CHANNEL_ALL));
    fixture_say(fixture, SDL_SCANCODE_T, "/w Nobody a secret");
    assert_string_equal(heard.text, "<b>100%s</b>");

    fixture_say(fixture, SDL_SCANCODE_T, "/w \"bob the bold\" psst");
    assert_string_equal(heard.text, "psst");
    fixture_say(fixture, SDL_SCANCODE_U, "again");
    assert_string_equal(heard.text, "again");
    assert_int_equal(heard.channel, CHANNEL_WHISPER);
    assert_true(last_line(fixture)->outgoing);

    fixture_say(fixture, SDL_SCANCODE_GRAVE, "status");
    assert_string_equal(last_line(fixture)->text, "again");
    const ConsoleOverlay *console = &fixture->match->router.console;
    assert_true(console->input.open && !console->lines[console->written - 1].typed);
    match_fixture_close(fixture);
}

TEST(a_whisper_does_not_go_to_whoever_takes_the_slot) {
    MatchFixture *fixture = match_fixture_open(1);
    TestClient *leaver = fixture_client(fixture->network, "Bob", CLEAN_LINK);
    const PlayerId slot = test_client_player(leaver);
    local_match_whisper_to(fixture->match, slot);
    test_client_leave(leaver);
    fixture_settle(fixture);
    assert_int_equal(test_client_player(fixture_client(fixture->network, "Bob", CLEAN_LINK)), slot);
    type_text("a secret");
    tap_key(SDL_SCANCODE_RETURN);
    fixture_settle(fixture);
    assert_contains(last_line(fixture)->text, "Only a person who is here");
    match_fixture_close(fixture);
}

TEST(someone_ignored_stays_silent_under_a_new_name) {
    MatchFixture *fixture = match_fixture_open(1);
    const TestClient *other = fixture_client(fixture->network, "Bob", CLEAN_LINK);
    fixture_say(fixture, SDL_SCANCODE_T, "/ignore Bob");
    assert_true(known_players_have(&fixture->prefs.muted, other->identity.key));
    session_set_seat(other->session, 0, &(Profile){.name = "Rob"});
    session_say(other->session, 0, CHANNEL_ALL, "blah");
    session_whisper(other->session, 0, test_client_player(fixture->client), "blah");
    fixture_settle(fixture);
    assert_int_equal(last_line(fixture)->channel, CHANNEL_SERVER);

    fixture_say(fixture, SDL_SCANCODE_T, "/ignore Rob");
    session_say(other->session, 0, CHANNEL_ALL, "sorry");
    fixture_settle(fixture);
    assert_string_equal(last_line(fixture)->text, "sorry");
    match_fixture_close(fixture);
}

TEST(the_vote_keys_answer_an_open_vote) {
    MatchFixture *fixture = match_fixture_open(1);
    const TestClient *caller = fixture_client(fixture->network, "Bob", CLEAN_LINK);
    session_say(caller->session, 0, CHANNEL_ALL, "/vote restart");
    fixture_settle(fixture);
    assert_true(fixture->model->vote.open);
    tap_key(SDL_SCANCODE_F3);
    fixture_settle(fixture);
    assert_contains(last_line(fixture)->text, "The vote passed");
    assert_false(fixture->model->vote.open);
    match_fixture_close(fixture);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_line_is_edited_by_whole_characters),
        cmocka_unit_test(tab_goes_through_names_and_the_arrows_through_what_was_sent),
        cmocka_unit_test(each_channel_reaches_only_its_members),
        cmocka_unit_test(a_whisper_does_not_go_to_whoever_takes_the_slot),
        cmocka_unit_test(someone_ignored_stays_silent_under_a_new_name),
        cmocka_unit_test(the_vote_keys_answer_an_open_vote),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
