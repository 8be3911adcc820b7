// The community's pages, driven by a pad on a screen in memory, against a real community. No test
// opens /join or has a LAN friend, since either would search the LAN.
#include "tests/support/process.h"
#include "tests/unit/client/menu_fixture.h"
#include "tests/unit/client/simulated_link.h"

#include "shared/base/folder.h"
#include "shared/base/log.h"

#define ONLINE_TEST(name) cmocka_unit_test_setup_teardown(name, start_community, stop_community)

static TestCommunity *community;
static SimulatedLink network;

static int start_community(void **state) {
    log_set_level(LOG_ERROR);
    MenuFixture *fixture = menu_fixture_reset(state, "");
    fixture->skips_drawing = true;
    community = community_fixture(":memory:");
    network = (SimulatedLink){.community = community};
    fixture->user_data = (UserData){.identity = identity_create(), .key_is_kept = true};
    fixture->navigation.community = community_client_create(&(CommunityClientSetup){
        simulated_link_type(&network), &fixture->user_data, .prefs = &fixture->prefs});
    return 0;
}

static int stop_community(void **state) {
    menu_fixture_reset(state, "");
    test_community_destroy(community);
    free(network.sent.items);
    return 0;
}

static const CommunityModel *model_of(const MenuFixture *fixture) {
    return fixture->stack.lists.online.community;
}

static void settle(MenuFixture *fixture) {
    community->now = fixture->now += 1;
    run_frames(fixture);
    run_frames(fixture);
}

static void choose(MenuFixture *fixture, const char *id) {
    choose_control(fixture, id);
    settle(fixture);
}

static bool has_control(const MenuFixture *fixture, const char *id) {
    const Ui *ui = &fixture->stack.ui;
    bool found = false;
    for (int32_t i = 0; i < ui->targets.count; i++) {
        found |= text_equal(ui->targets.items[i].id, id);
    }
    return found;
}

// Whether a line of text on the screen holds it.
static bool shows(const MenuFixture *fixture, const char *text) {
    const DrawList *list = &fixture->stack.ui_list;
    bool found = false;
    for (int32_t i = 0; i < list->commands.count; i++) {
        const DrawCommand *command = &list->commands.items[i];
        found |= command->kind == DRAW_TEXT &&
                 strstr((const char *)(list->data.items + command->data_at), text) != NULL;
    }
    return found;
}

static void type_with_pad(MenuFixture *fixture, const char *box, const char *text) {
    choose_control(fixture, box);
    for (; *text != '\0'; text++) {
        choose_control(fixture, (const char[]){*text, '\0'});
    }
    press_pad(fixture, "b");
}

static void type_and_enter(MenuFixture *fixture, const char *box, const char *text) {
    focus_control(fixture, box);
    for (; *text != '\0'; text++) {
        queue_event((SDL_Event){.text = {SDL_TEXTINPUT, .text = {*text}}});
    }
    KEYS(fixture, SDL_SCANCODE_RETURN);
    settle(fixture);
}

static MenuFixture *online_at(void **state, const char *path, bool has_account) {
    MenuFixture *fixture = *state;
    if (has_account) {
        assert_done(ask_name(greet_with(community, &fixture->user_data.identity, 1),
                             COMMUNITY_REGISTER, "Ada"));
    }
    text_copy(fixture->prefs.community.address, SERVER_ADDRESS_SIZE, "community.example");
    settle(fixture);
    open_page(fixture, path);
    settle(fixture);
    return fixture;
}

static TestConnection *add_asker(MenuFixture *fixture, const char *name) {
    TestConnection *other = add_account(community, name, 2);
    assert_done(ask_contact(other, CONTACT_REQUEST, fixture->user_data.identity.key));
    settle(fixture);
    return other;
}

MENU_TEST(a_pad_alone_chooses_a_community_and_a_name) {
    MenuFixture *fixture = *state;
    run_frames(fixture);
    choose(fixture, "Friends");
    choose(fixture, "Connect");
    assert_int_equal(network.opened, 0);
    type_with_pad(fixture, "The community's address", "q:1");
    choose(fixture, "Connect");
    assert_string_equal(model_of(fixture)->address, "q:1");
    type_with_pad(fixture, "Your name", "qa");
    choose(fixture, "Create account");
    assert_string_equal(model_of(fixture)->account.name, "qa");
    assert_true(shows(fixture, "You are online on q:1"));
}

MENU_TEST(an_unreachable_community_says_why_and_can_be_left) {
    network.is_cut = true;
    MenuFixture *fixture = online_at(state, "/friends", false);
    assert_true(shows(fixture, "No answer."));
    choose(fixture, "Change address");
    assert_int_equal(model_of(fixture)->status, STATUS_NO_COMMUNITY);
    assert_true(shows(fixture, "community.example"));
}

MENU_TEST(a_changed_key_is_trusted_only_on_purpose) {
    MenuFixture *fixture = online_at(state, "/friends", true);
    community->key = identity_create().key;
    test_connection_close(network.connection);
    settle(fixture);
    assert_string_equal(fixture->stack.ui.focus.id, "Leave community");
    assert_int_equal(model_of(fixture)->status, STATUS_UNTRUSTED);
    choose(fixture, "Trust this key");
    assert_int_equal(model_of(fixture)->status, STATUS_ONLINE);
}

MENU_TEST(requests_are_sent_answered_withdrawn_and_blocked) {
    MenuFixture *fixture = online_at(state, "/friends", true);
    const PublicKey me = fixture->user_data.identity.key;
    type_and_enter(fixture, "A friend's name", "Cy");
    assert_true(shows(fixture, "Nobody on this community is called Cy"));
    const TestConnection *cy = add_account(community, "Cy", 2);
    choose(fixture, "Add friend");
    assert_int_equal(contact_seen(cy, me).relation, RELATION_REQUEST_RECEIVED);
    choose(fixture, "Withdraw Cy");
    assert_int_equal(contact_seen(cy, me).relation, RELATION_NONE);

    add_asker(fixture, "Dee");
    choose(fixture, "Decline Dee");
    const TestConnection *eve = add_asker(fixture, "Eve");
    choose(fixture, "Block Eve");
    assert_int_equal(community_relation(model_of(fixture), key_of(eve)), RELATION_BLOCKED);
    choose(fixture, "Unblock Eve");

    const TestConnection *bea = add_asker(fixture, "Bea");
    choose(fixture, "Accept Bea");
    assert_int_equal(contact_seen(bea, me).relation, RELATION_FRIEND);
    choose(fixture, "Bea");
    choose(fixture, "Remove Bea");
    assert_int_equal(model_of(fixture)->contacts.count, 0);
}

MENU_TEST(a_friends_game_is_two_clicks_from_the_first_page) {
    MenuFixture *fixture = online_at(state, "/friends", true);
    TestConnection *bea = add_asker(fixture, "Bea");
    choose(fixture, "Accept Bea");
    assert_false(has_control(fixture, "Join Bea"));
    press_pad(fixture, "b");
    const TestConnection *server =
        add_server(community, "Attic", 2, bea, HOSTING_HOME, VISIBLE_TO_FRIENDS);
    set_presence(bea, PRESENCE_PLAYING, server);
    assert_done(test_connection_ask(
        bea, REQUEST(INVITE, .invite = {fixture->user_data.identity.key, key_of(server)})));
    settle(fixture);
    assert_true(shows(fixture, "Bea invites you"));

    click_control(fixture, "Friends");
    assert_string_equal(fixture->stack.ui.focus.id, "Join Bea");
    click_control(fixture, "Join Bea");
    assert_int_equal(fixture->action_kind, APP_JOIN);
    assert_string_equal(fixture->action.request.address, key_text(key_of(server)).text);
    choose(fixture, "Dismiss Bea");
    assert_int_equal(model_of(fixture)->invitation_count, 0);
}

MENU_TEST(the_internet_tab_needs_no_account_and_searches_stars_and_joins) {
    const TestConnection *attic =
        add_server(community, "Attic", 2, NULL, HOSTING_DEDICATED, VISIBLE_TO_EVERYONE);
    add_server(community, "Cellar", 2, NULL, HOSTING_DEDICATED, VISIBLE_TO_EVERYONE);
    MenuFixture *fixture = online_at(state, "/join/internet", false);
    assert_true(has_control(fixture, "Cellar"));
    choose(fixture, "Sort");
    choose(fixture, "Mode");
    assert_true(shows(fixture, "Sort: Name") && !shows(fixture, "Mode: Any"));
    choose(fixture, "Has friends");
    assert_true(shows(fixture, "0 of 2 games"));
    choose(fixture, "Show all games");
    type_and_enter(fixture, "Search", "tic");
    assert_false(has_control(fixture, "Cellar"));
    add_server(community, "Arctic", 2, NULL, HOSTING_DEDICATED, VISIBLE_TO_EVERYONE);
    choose(fixture, "Attic");
    assert_string_equal(fixture->action.request.address, key_text(key_of(attic)).text);
    choose(fixture, "favourite");
    assert_true(saved_servers_have(&fixture->prefs.favourites, key_text(key_of(attic)).text));
    choose(fixture, "Refresh");
    assert_true(has_control(fixture, "Arctic"));
}

MENU_TEST(the_account_is_renamed_hidden_and_deleted_only_after_a_question) {
    MenuFixture *fixture = online_at(state, "/account", true);
    type_and_enter(fixture, "Your name", "m");
    assert_string_equal(model_of(fixture)->account.name, "Adam");
    choose(fixture, "Invisible");
    assert_true(model_of(fixture)->account.invisible);
    choose(fixture, "Delete account");
    press_pad(fixture, "a");
    settle(fixture);
    assert_true(model_of(fixture)->account.registered);
    choose(fixture, "Delete account");
    choose(fixture, "Delete for good");
    assert_false(model_of(fixture)->account.registered);
    choose(fixture, "Leave community");
    assert_null(network.connection);
}

MENU_TEST(a_code_shows_only_when_asked_for_and_can_be_revoked) {
    MenuFixture *fixture = online_at(state, "/account/code", true);
    assert_false(model_of(fixture)->account.has_code);
    choose(fixture, "Show a new code");
    const SignInCode code = model_of(fixture)->request.code;
    assert_true(code.text[0] != '\0' && shows(fixture, code.text));
    press_pad(fixture, "b");
    open_page(fixture, "/account/code");
    assert_false(shows(fixture, code.text));
    choose(fixture, "Revoke the code");
    assert_false(model_of(fixture)->account.has_code);
}

MENU_TEST(a_typed_code_signs_in_and_the_account_page_signs_out) {
    MenuFixture *fixture = *state;
    UserData *user_data = &fixture->user_data;
    snprintf(user_data->folder, PATH_SIZE, "%s", scratch_path("second"));
    snprintf(user_data->known_servers, PATH_SIZE, "%s", scratch_path("second/known.json"));
    Error error;
    require(folder_create(user_data->folder, &error));
    TestConnection *bea = add_account(community, "Bea", 2);
    const SignInCode code = sign_in_code_create();
    assert_done(test_connection_ask(
        bea, REQUEST(STORE_CODE, .code = {sign_in_code_lookup(&code),
                                          sign_in_code_seal(&code, &bea->identity)})));
    online_at(state, "/friends", false);
    choose(fixture, "Sign in with a code");
    type_and_enter(fixture, "The sign-in code", code.text);
    settle(fixture);
    assert_string_equal(shown_path(fixture), "/friends");
    assert_string_equal(model_of(fixture)->account.name, "Bea");

    choose(fixture, "Account");
    choose(fixture, "Sign out");
    assert_true(user_data->is_signed_in);
    choose(fixture, "Sign out");
    assert_false(user_data->is_signed_in || model_of(fixture)->account.registered);
}

MENU_TEST(a_pad_reaches_the_switch_on_the_host_page) {
    MenuFixture *fixture = online_at(state, "/host", true);
    assert_int_equal(fixture->prefs.host.internet, INTERNET_FRIENDS);
    choose(fixture, "Nobody");
    assert_int_equal(fixture->prefs.host.internet, INTERNET_NOBODY);
    assert_true(shows(fixture, "not listed"));
}

MENU_TEST(a_request_that_gets_no_answer_can_be_cancelled) {
    MenuFixture *fixture = online_at(state, "/account", true);
    network.is_stalled = true;
    choose(fixture, "Rename");
    settle(fixture);
    assert_true(shows(fixture, "Waiting for the community"));
    choose(fixture, "Cancel");
    assert_false(shows(fixture, "Waiting for the community"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ONLINE_TEST(a_pad_alone_chooses_a_community_and_a_name),
        ONLINE_TEST(an_unreachable_community_says_why_and_can_be_left),
        ONLINE_TEST(a_changed_key_is_trusted_only_on_purpose),
        ONLINE_TEST(requests_are_sent_answered_withdrawn_and_blocked),
        ONLINE_TEST(a_friends_game_is_two_clicks_from_the_first_page),
        ONLINE_TEST(the_internet_tab_needs_no_account_and_searches_stars_and_joins),
        ONLINE_TEST(the_account_is_renamed_hidden_and_deleted_only_after_a_question),
        ONLINE_TEST(a_code_shows_only_when_asked_for_and_can_be_revoked),
        ONLINE_TEST(a_typed_code_signs_in_and_the_account_page_signs_out),
        ONLINE_TEST(a_pad_reaches_the_switch_on_the_host_page),
        ONLINE_TEST(a_request_that_gets_no_answer_can_be_cancelled),
    };
    return cmocka_run_group_tests(tests, menu_fixture_setup, menu_fixture_teardown);
}
