// A game's session with a real community, in simulated time.
#include "client/model/community/server_search.h"
#include "client/storage/account_key.h"
#include "shared/base/file_write.h"
#include "tests/support/kill_trials.h"
#include "tests/unit/client/simulated_games.h"

#include <sys/stat.h>

static PublicKey key_in(const Game *game) {
    return game->user_data.identity.key;
}

static TestConnection *add_friend(Game *game, const char *name) {
    TestConnection *friend = add_account(world.community, name, 2);
    assert_done(ask_contact(friend, CONTACT_REQUEST, key_in(game)));
    ask(game, REQUEST(CHANGE_CONTACT, .change = {CONTACT_ACCEPT, {.key = key_of(friend)}}));
    return friend;
}

TEST(without_a_community_nobody_is_contacted) {
    Game *game = add_computer();
    game_launch(game);
    act(game, &(AppAction){.kind = APP_LIST_SERVERS});
    assert_int_equal(game->link.opened, 0);
    assert_int_equal(model_of(game)->status, STATUS_NO_COMMUNITY);

    choose_community(game);
    require(game->link.connection != NULL);
    game->prefs.community.address[0] = '\0';
    settle();
    assert_null(game->link.connection);
    assert_int_equal(game->link.opened, 1);
}

TEST(a_taken_name_is_refused_and_a_free_one_becomes_the_players) {
    add_account(world.community, "Ada", 2);
    Game *game = add_game();
    const Progress refused = ask(game, REQUEST(REGISTER, .name = "ADA"));
    assert_int_equal(refused.state, PROGRESS_FAILED);
    assert_contains(refused.reason, "choose a different name");
    assert_string_equal(game->prefs.profile.name, "");
    ask(game, REQUEST(REGISTER, .name = "Bea"));
    assert_string_equal(model_of(game)->account.name, "Bea");
    assert_string_equal(game->prefs.profile.name, "Bea");
}

TEST(friends_their_games_and_invitations_are_announced) {
    Game *game = add_game_with_account("Ada");
    TestConnection *bea = add_friend(game, "Bea");
    add_friend(game, "Abe");
    assert_contains(game->toasts, "Bea wants to be your friend");
    assert_contains(game->toasts, "Bea is now your friend");
    assert_int_equal(contact_seen(bea, key_in(game)).presence.state, PRESENCE_MENU);
    assert_string_equal(model_of(game)->contacts.items[0].player.name, "Abe");

    const TestConnection *server =
        add_server(world.community, "Attic", 2, bea, HOSTING_HOME, VISIBLE_TO_FRIENDS);
    set_presence(bea, PRESENCE_PLAYING, server);
    for (int32_t i = 0; i < 2; i++) {
        assert_done(
            test_connection_ask(bea, REQUEST(INVITE, .invite = {key_in(game), key_of(server)})));
    }
    settle();
    assert_true(contact_plays_on(&model_of(game)->contacts.items[0], key_of(server)));
    assert_contains(game->toasts, "Your friend Bea is playing on Attic");
    assert_contains(game->toasts, "Bea invites you to Attic");
    assert_int_equal(model_of(game)->invitation_count, 1);
    run_for(600);
    assert_int_equal(model_of(game)->invitation_count, 0);
}

TEST(after_an_outage_the_game_is_back_with_what_it_missed) {
    Game *game = add_game_with_account("Ada");
    TestConnection *bea = add_friend(game, "Bea");
    TestConnection *cy = add_friend(game, "Cy");
    game->link.is_cut = true;
    assert_contains(ask(game, REQUEST(SET_INVISIBLE, .invisible = true)).reason, "try again");
    assert_int_equal(model_of(game)->status, STATUS_UNREACHABLE);
    assert_int_equal(model_of(game)->contacts.items[0].presence.state, PRESENCE_OFFLINE);
    assert_int_equal(contact_seen(bea, key_in(game)).presence.state, PRESENCE_OFFLINE);
    assert_done(ask_contact(cy, CONTACT_REMOVE, key_in(game)));

    game->link.is_cut = false;
    game->toasts[0] = '\0';
    settle();
    assert_int_equal(model_of(game)->status, STATUS_ONLINE);
    assert_int_equal(model_of(game)->contacts.count, 1);
    assert_int_equal(model_of(game)->contacts.items[0].presence.state, PRESENCE_MENU);
    assert_int_equal(contact_seen(bea, key_in(game)).presence.state, PRESENCE_MENU);
    assert_string_equal(game->toasts, "");
}

static void expect_refusal_until_trusted(Game *game) {
    game->link.sent.count = 0;
    act(game, &(AppAction){.kind = APP_LIST_SERVERS});
    ask(game, EMPTY_REQUEST(STORE_CODE));
    act(game, &(AppAction){APP_TRUST_COMMUNITY, .key = identity_create().key});
    assert_int_equal(model_of(game)->status, STATUS_UNTRUSTED);
    assert_contains(model_of(game)->reason, "key has changed");
    assert_int_equal(game->link.sent.count, 0);
    act(game, &(AppAction){APP_TRUST_COMMUNITY, .key = model_of(game)->untrusted_key});
    assert_int_equal(model_of(game)->status, STATUS_ONLINE);
}

TEST(a_changed_key_is_sent_nothing_until_it_is_trusted) {
    Game *game = add_game_with_account("Ada");
    world.community->key = identity_create().key;
    test_connection_close(game->link.connection);
    settle();
    expect_refusal_until_trusted(game);

    game_quit(game);
    world.community->key = TEST_COMMUNITY_KEY;
    game_launch(game);
    settle();
    expect_refusal_until_trusted(game);

    game_quit(game);
    game_launch(game);
    settle();
    assert_int_equal(model_of(game)->status, STATUS_ONLINE);
}

// --- The server list

static void list_server(const char *name, const char *map, ServerInfo counts) {
    TestConnection *server = greet(world.community, 3);
    Listing listing = listing_for(server, name, NULL, HOSTING_DEDICATED, VISIBLE_TO_EVERYONE);
    listing.description.info = counts;
    text_copy(listing.description.info.name, TITLE_SIZE, name);
    text_copy(listing.description.info.map, LISTED_MAP_NAME_SIZE, map);
    assert_done(test_connection_ask(server, REQUEST(LIST_ME, .listing = listing)));
}

static const char *search(const Game *game, ServerSearch wanted) {
    static char names[256];
    int32_t found[MAX_LISTED_SERVERS];
    const int32_t count = server_search_run(&wanted, model_of(game), found);
    names[0] = '\0';
    for (int32_t i = 0; i < count; i++) {
        text_append(names, sizeof names, "%s;",
                    model_of(game)->servers.items[found[i]].description.info.name);
    }
    return names;
}

TEST(the_list_is_searched_filtered_and_sorted_with_bots_apart) {
    list_server("bots", "summit", (ServerInfo){.mode = "dm", 8, 8, .bots = 8});
    list_server("Café Zoë", "ravine", (ServerInfo){.mode = "ctf", 3, 8, 2, .has_password = true});
    list_server("Duel", "anvil", (ServerInfo){.mode = "dm", 2, .max_players = 2});
    Game *game = add_game();
    act(game, &(AppAction){.kind = APP_LIST_SERVERS});
    assert_string_equal(search(game, (ServerSearch){0}), "Duel;Café Zoë;bots;");
    assert_string_equal(search(game, (ServerSearch){.sort = SORT_BY_NAME}), "bots;Café Zoë;Duel;");
    assert_string_equal(search(game, (ServerSearch){.sort = SORT_BY_MODE}), "Café Zoë;bots;Duel;");
    assert_string_equal(search(game, (ServerSearch){.has_people = true}), "Duel;Café Zoë;");
    assert_string_equal(search(game, (ServerSearch){.has_room = true}), "Café Zoë;bots;");
    assert_string_equal(search(game, (ServerSearch){.has_no_password = true}), "Duel;bots;");
    assert_string_equal(search(game, (ServerSearch){.has_friends = true}), "");
    assert_string_equal(search(game, (ServerSearch){.mode = "ctf"}), "Café Zoë;");
    assert_string_equal(search(game, (ServerSearch){.words = " ZOË  vine"}), "Café Zoë;");
    assert_string_equal(search(game, (ServerSearch){.words = "zoë anvil"}), "");
    assert_string_equal(search(game, (ServerSearch){.words = "\"caf"}), "Café Zoë;");
}

TEST(a_server_is_found_by_its_key_or_by_a_name_that_only_it_has) {
    ListedServer items[] = {{{{1}}, .description.info.name = "Attic"},
                            {{{2}}, .description.info.name = "attic"},
                            {{{3}}, .description.info.name = "Cellar"},
                            {.key = {{4}}}};
    text_copy(items[3].description.info.name, TITLE_SIZE, key_text((PublicKey){{9}}).text);
    const ListedServers servers = {items, .count = COUNT_OF(items)};
    Error error;
    assert_ptr_equal(listed_servers_find(&servers, "attic", &error), &items[1]);
    assert_ptr_equal(listed_servers_find(&servers, "CELLAR", &error), &items[2]);
    assert_ptr_equal(listed_servers_find(&servers, key_text(items[0].key).text, &error), &items[0]);
    assert_null(listed_servers_find(&servers, "ATTIC", &error));
    assert_contains(error.text, key_text(items[1].key).text);
    assert_null(listed_servers_find(&servers, items[3].description.info.name, &error));
    assert_contains(error.text, "lists no server");
}

// --- A second computer

TEST(signing_in_takes_the_accounts_key_and_signing_out_brings_the_own_one_back) {
    Game *first = add_game_with_account("Ada");
    Game *second = add_game_with_account("Bea");
    const PublicKey own = key_in(second);
    const uint64_t own_file = file_change_stamp(path_in(second, "identity.json"));
    sign_in(second, make_code(first));
    game_quit(second);
    game_launch(second);
    settle();
    assert_true(keys_equal(key_in(second), key_in(first)));
    assert_string_equal(model_of(second)->account.name, "Ada");
    struct stat status;
    require(stat(path_in(second, "account-key.json"), &status) == 0);
    assert_int_equal(status.st_mode & 077, 0);

    act(second, &(AppAction){.kind = APP_SIGN_OUT});
    assert_true(keys_equal(key_in(second), own));
    assert_string_equal(model_of(second)->account.name, "Bea");
    assert_false(file_exists(path_in(second, "account-key.json")));
    assert_int_equal(file_change_stamp(path_in(second, "identity.json")), own_file);
}

TEST(neither_the_code_nor_the_secret_key_is_sent_or_stored) {
    Game *first = add_game_with_account("Ada");
    Game *second = add_game();
    const SignInCode code = make_code(first);
    sign_in(second, code);
    require(second->online.is_signed_in);
    const CodeLookup lookup = sign_in_code_lookup(&code);
    for (int32_t i = 0; i < world.count; i++) {
        const SimulatedLink *link = &world.games[i]->link;
        assert_true(simulated_link_has_sent(link, lookup.bytes, sizeof lookup.bytes));
        assert_false(simulated_link_has_sent(link, code.text, 9));
        assert_false(simulated_link_has_sent(link, first->user_data.identity.secret, 8));
        Process *grep = PROCESS_START("grep", "-rF", code.text, world.games[i]->folder);
        assert_int_equal(process_await_exit(grep), 1);
        process_destroy(grep);
    }
}

TEST(a_wrong_replaced_revoked_or_cancelled_code_signs_nobody_in) {
    Game *first = add_game_with_account("Ada");
    Game *second = add_game();
    const SignInCode replaced = make_code(first);
    const SignInCode code = make_code(first);
    sign_in(second, replaced);
    assert_contains(model_of(second)->request.progress.reason, "does not know that code");
    sign_in(second, (SignInCode){"ABCD"});
    assert_contains(model_of(second)->request.progress.reason, "this has 4");
    sign_in(first, code);
    assert_contains(model_of(first)->request.progress.reason, "has that account already");

    AppAction action = {.kind = APP_SIGN_IN};
    text_copy(action.text, sizeof action.text, code.text);
    community_client_apply(second->client, &action, world.community->now);
    act(second, &(AppAction){.kind = APP_CANCEL_REQUEST});

    ask(first, EMPTY_REQUEST(REVOKE_CODE));
    sign_in(second, code);
    assert_int_equal(model_of(second)->request.progress.state, PROGRESS_FAILED);
    assert_false(first->online.is_signed_in || second->online.is_signed_in);
}

TEST(signing_out_keeps_the_accounts_key_while_the_own_one_is_damaged) {
    Game *first = add_game_with_account("Ada");
    Game *second = add_game();
    sign_in(second, make_code(first));
    FILE *file = file_open_stream(path_in(second, "identity.json"));
    require(file != NULL);
    fclose(file);
    act(second, &(AppAction){.kind = APP_SIGN_OUT});
    assert_int_equal(take_alerts("not signed out"), 1);
    assert_true(second->online.is_signed_in);
    assert_true(file_holds(second, "account-key.json", key_text(key_in(first)).text));
}

typedef struct {
    Identity account;
    const char *own_text;
    PublicKey own;
} KeyTrial;

// First in, and then out.
static bool change_key(const char *folder, int32_t number, void *context) {
    const KeyTrial *trial = context;
    char path[PATH_SIZE];
    snprintf(path, sizeof path, "%s/identity.json", folder);
    Error error;
    return number == 1 ? file_write(path, trial->own_text, strlen(trial->own_text), &error) &&
                             account_key_sign_in(folder, &trial->account, &error)
                       : account_key_sign_out(folder, &(Identity){0}, &error);
}

static void check_keys(const char *folder, int32_t acknowledged, void *context) {
    const KeyTrial *trial = context;
    char path[PATH_SIZE];
    const bool is_signed_in = account_key_locate(folder, path);
    if (acknowledged == 0 && !file_exists(path)) {
        return; // the kill came before the machine had a key
    }
    Identity identity;
    Error error;
    require(identity_load(path, &identity, &error));
    assert_true(keys_equal(identity.key, is_signed_in ? trial->account.key : trial->own));
    assert_false(is_signed_in && acknowledged == 2);
    require(account_key_sign_out(folder, &identity, &error));
    assert_true(keys_equal(identity.key, trial->own));
}

TEST(a_kill_while_signing_in_or_out_leaves_one_whole_key_active_and_the_own_one_kept) {
    Identity own;
    Bytes text = {0};
    Error error;
    require(identity_load(scratch_path("own.json"), &own, &error) &&
            file_read(scratch_path("own.json"), 1024, &text, &error));
    KeyTrial trial = {identity_create(), (const char *)text.data, own.key};
    kill_trials_run(&(KillTrials){change_key, check_keys, &trial});
    free(text.data);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAMES_TEST(without_a_community_nobody_is_contacted),
        GAMES_TEST(a_taken_name_is_refused_and_a_free_one_becomes_the_players),
        GAMES_TEST(friends_their_games_and_invitations_are_announced),
        GAMES_TEST(after_an_outage_the_game_is_back_with_what_it_missed),
        GAMES_TEST(a_changed_key_is_sent_nothing_until_it_is_trusted),
        GAMES_TEST(the_list_is_searched_filtered_and_sorted_with_bots_apart),
        cmocka_unit_test(a_server_is_found_by_its_key_or_by_a_name_that_only_it_has),
        GAMES_TEST(signing_in_takes_the_accounts_key_and_signing_out_brings_the_own_one_back),
        GAMES_TEST(neither_the_code_nor_the_secret_key_is_sent_or_stored),
        GAMES_TEST(a_wrong_replaced_revoked_or_cancelled_code_signs_nobody_in),
        GAMES_TEST(signing_out_keeps_the_accounts_key_while_the_own_one_is_damaged),
        cmocka_unit_test(
            a_kill_while_signing_in_or_out_leaves_one_whole_key_active_and_the_own_one_kept),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
