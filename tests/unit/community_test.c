// The community's rules, and who learns what.
#include "shared/base/log.h"
#include "shared/base/text.h"
#include "tests/support/community_fixture.h"

#include <string.h>

static CommunityResult ask_by_name(TestConnection *player, ContactAction action, const char *name) {
    CommunityMessage request = REQUEST(CHANGE_CONTACT, .change.action = action);
    text_copy(request.change.player.name, NAME_SIZE, name);
    return test_connection_ask(player, request);
}

static void set_invisible(TestConnection *player, bool invisible) {
    assert_done(test_connection_ask(player, REQUEST(SET_INVISIBLE, .invisible = invisible)));
}

static JoinAccess join_access(const TestConnection *player, const TestConnection *server) {
    return community_join_access(player->owner->community, key_of(player), key_of(server));
}

TEST(a_name_is_unique_by_how_it_looks) {
    TestCommunity *test = community_fixture(":memory:");
    TestConnection *ann = greet(test, 1);
    assert_false(account_seen(ann).registered);
    assert_refused(ask_name(ann, COMMUNITY_RENAME, "Ann"), REFUSAL_NO_ACCOUNT, "choose a name");
    assert_refused(ask_name(ann, COMMUNITY_REGISTER, " \u200B "), REFUSAL_NAME, "empty");
    assert_done(ask_name(ann, COMMUNITY_REGISTER, " William "));
    assert_string_equal(account_seen(ann).name, "William");
    assert_refused(ask_name(ann, COMMUNITY_REGISTER, "Other"), REFUSAL_OTHER, "rename it");
    TestConnection *bob = greet(test, 2);
    static const char *const ALIKE[] = {"william", "VVilliam", "WiIIiarn", "Willi\u0430m"};
    for (int32_t i = 0; i < COUNT_OF(ALIKE); i++) {
        assert_refused(ask_name(bob, COMMUNITY_REGISTER, ALIKE[i]), REFUSAL_NAME, "called William");
    }
    assert_done(ask_name(ann, COMMUNITY_RENAME, "WILLIAM"));
    assert_done(ask_name(ann, COMMUNITY_RENAME, "Ann"));
    assert_done(ask_name(bob, COMMUNITY_REGISTER, "William"));
    assert_refused(ask_name(bob, COMMUNITY_RENAME, "ANN"), REFUSAL_NAME, "called Ann");
    test_community_destroy(test);
}

TEST(a_code_signs_in_until_it_is_replaced_or_revoked) {
    TestCommunity *test = community_fixture(":memory:");
    TestConnection *ann = add_account(test, "Ann", 1);
    TestConnection *laptop = greet(test, 2);
    const SignInCode codes[] = {sign_in_code_create(), sign_in_code_create()};
    CommunityMessage look_ups[2];
    for (int32_t i = 0; i < 2; i++) {
        look_ups[i] = REQUEST(STORE_CODE, .code = {sign_in_code_lookup(&codes[i]),
                                                   sign_in_code_seal(&codes[i], &ann->identity)});
        assert_done(test_connection_ask(ann, look_ups[i]));
        assert_refused(test_connection_ask(add_account(test, i ? "Eve" : "Mal", 3), look_ups[i]),
                       REFUSAL_OTHER, "in use");
        look_ups[i].kind = COMMUNITY_LOOK_UP_CODE;
    }
    assert_true(account_seen(ann).has_code);
    assert_refused(test_connection_ask(laptop, look_ups[0]), REFUSAL_NOT_FOUND, "make a new one");
    assert_done(test_connection_ask(laptop, look_ups[1]));
    Identity opened;
    require(sign_in_code_open(
        &codes[1], &test_connection_last(laptop, COMMUNITY_SEALED_IDENTITY)->code.sealed, &opened));
    assert_string_equal(account_seen(greet_with(test, &opened, 2)).name, "Ann");
    assert_done(test_connection_ask(ann, EMPTY_REQUEST(REVOKE_CODE)));
    assert_false(account_seen(ann).has_code);
    assert_refused(test_connection_ask(laptop, look_ups[1]), REFUSAL_NOT_FOUND, "");
    test_community_destroy(test);
}

TEST(presence_needs_both_players_consent) {
    TestCommunity *test = community_fixture(":memory:");
    TestConnection *ann = add_account(test, "Ann", 1);
    TestConnection *bob = add_account(test, "Bob", 2);
    TestConnection *eve = add_account(test, "Eve", 3);
    assert_refused(ask_contact(bob, CONTACT_ACCEPT, key_of(ann)), REFUSAL_NOT_FOUND, "no request");
    assert_refused(ask_by_name(bob, CONTACT_REQUEST, "Anne"), REFUSAL_NOT_FOUND, "spelling");
    assert_refused(ask_by_name(bob, CONTACT_REQUEST, "Bob"), REFUSAL_OTHER, "your own");
    assert_refused(ask_contact(bob, CONTACT_REQUEST, key_of(greet(test, 4))), REFUSAL_NOT_FOUND,
                   "no account");
    assert_done(ask_by_name(bob, CONTACT_REQUEST, "ann"));
    assert_done(ask_by_name(bob, CONTACT_REQUEST, "ann"));
    set_presence(ann, PRESENCE_PLAYING, NULL);
    set_presence(bob, PRESENCE_PLAYING, NULL);
    assert_int_equal(ann->inbox.count + bob->inbox.count, 2);
    assert_int_equal(contact_seen(bob, key_of(ann)).relation, RELATION_REQUEST_SENT);
    assert_int_equal(contact_seen(bob, key_of(ann)).presence.state, PRESENCE_OFFLINE);
    assert_int_equal(contact_seen(ann, key_of(bob)).relation, RELATION_REQUEST_RECEIVED);
    assert_int_equal(contact_seen(ann, key_of(bob)).presence.state, PRESENCE_OFFLINE);

    assert_done(ask_contact(ann, CONTACT_ACCEPT, key_of(bob)));
    assert_int_equal(contact_seen(bob, key_of(ann)).presence.state, PRESENCE_PLAYING);
    set_presence(ann, PRESENCE_MENU, NULL);
    assert_int_equal(contact_seen(bob, key_of(ann)).presence.state, PRESENCE_MENU);
    assert_done(ask_name(ann, COMMUNITY_RENAME, "Anna"));
    assert_string_equal(contact_seen(bob, key_of(ann)).player.name, "Anna");

    assert_done(ask_contact(ann, CONTACT_REMOVE, key_of(bob)));
    assert_int_equal(contact_seen(bob, key_of(ann)).relation, RELATION_NONE);
    bob->inbox.count = 0;
    test_connection_close(ann);
    assert_int_equal(bob->inbox.count + eve->inbox.count, 0);
    test_community_destroy(test);
}

TEST(a_request_waits_for_a_player_who_is_offline_and_can_be_declined) {
    TestCommunity *test = community_fixture(":memory:");
    TestConnection *ann = add_account(test, "Ann", 1);
    TestConnection *bob = add_account(test, "Bob", 2);
    test_connection_close(ann);
    assert_done(ask_contact(bob, CONTACT_REQUEST, key_of(ann)));
    ann = greet_with(test, &ann->identity, 1);
    assert_int_equal(contact_seen(ann, key_of(bob)).relation, RELATION_REQUEST_RECEIVED);
    assert_done(ask_contact(ann, CONTACT_DECLINE, key_of(bob)));
    assert_int_equal(contact_seen(bob, key_of(ann)).relation, RELATION_NONE);
    assert_done(ask_contact(ann, CONTACT_REQUEST, key_of(bob)));
    assert_done(ask_contact(bob, CONTACT_REQUEST, key_of(ann)));
    assert_int_equal(contact_seen(ann, key_of(bob)).relation, RELATION_FRIEND);
    test_community_destroy(test);
}

TEST(a_block_does_not_show_and_cannot_be_undone_by_the_other) {
    TestCommunity *test = community_fixture(":memory:");
    TestConnection *ann = add_account(test, "Ann", 1);
    TestConnection *eve = add_account(test, "Eve", 2);
    make_friends(ann, eve);
    assert_done(ask_contact(ann, CONTACT_BLOCK, key_of(eve)));
    assert_int_equal(contact_seen(ann, key_of(eve)).relation, RELATION_BLOCKED);
    assert_int_equal(contact_seen(eve, key_of(ann)).relation, RELATION_NONE);
    assert_int_equal(greet_with(test, &eve->identity, 2)->inbox.count, 1);
    assert_refused(ask_contact(ann, CONTACT_REQUEST, key_of(eve)), REFUSAL_OTHER, "unblock");
    ann->inbox.count = 0;
    for (ContactAction action = CONTACT_REQUEST; action <= CONTACT_UNBLOCK; action++) {
        ask_contact(eve, action, key_of(ann));
    }
    assert_int_equal(ann->inbox.count, 0);
    assert_done(test_connection_ask(eve, EMPTY_REQUEST(DELETE_ACCOUNT)));
    assert_done(ask_name(eve, COMMUNITY_REGISTER, "Eva"));
    assert_done(ask_contact(eve, CONTACT_REQUEST, key_of(ann)));
    assert_int_equal(contact_seen(eve, key_of(ann)).relation, RELATION_REQUEST_SENT);
    assert_int_equal(contact_seen(ann, key_of(eve)).relation, RELATION_BLOCKED);
    assert_done(ask_contact(ann, CONTACT_UNBLOCK, key_of(eve)));
    assert_int_equal(contact_seen(ann, key_of(eve)).relation, RELATION_NONE);
    test_community_destroy(test);
}

TEST(an_invisible_player_causes_no_message_at_all) {
    TestCommunity *test = community_fixture(":memory:");
    TestConnection *ann = add_account(test, "Ann", 1);
    TestConnection *bob = add_account(test, "Bob", 2);
    make_friends(ann, bob);
    set_invisible(ann, true);
    assert_int_equal(contact_seen(bob, key_of(ann)).presence.state, PRESENCE_OFFLINE);
    bob->inbox.count = 0;
    TestConnection *server = add_server(test, "Den", 1, ann, HOSTING_HOME, VISIBLE_TO_EVERYONE);
    set_presence(ann, PRESENCE_PLAYING, server);
    assert_true(key_is_zero(server_seen(bob, server).owner.key));
    const CommunityMessage invite = REQUEST(INVITE, .invite = {key_of(ann), key_of(server)});
    assert_refused(test_connection_ask(bob, invite), REFUSAL_NOT_FOUND, "Ann is offline");
    test_connection_close(server);
    test_connection_close(ann);
    ann = greet_with(test, &ann->identity, 1);
    set_presence(ann, PRESENCE_MENU, NULL);
    assert_int_equal(bob->inbox.count, 0);
    assert_int_equal(contact_seen(greet_with(test, &bob->identity, 2), key_of(ann)).presence.state,
                     PRESENCE_OFFLINE);
    set_invisible(ann, false);
    assert_int_equal(contact_seen(bob, key_of(ann)).presence.state, PRESENCE_MENU);
    test_community_destroy(test);
}

TEST(a_player_on_two_machines_is_offline_when_both_are) {
    TestCommunity *test = community_fixture(":memory:");
    TestConnection *ann = add_account(test, "Ann", 1);
    TestConnection *bob = add_account(test, "Bob", 2);
    make_friends(ann, bob);
    TestConnection *laptop = greet_with(test, &ann->identity, 3);
    set_presence(laptop, PRESENCE_PLAYING, NULL);
    set_presence(ann, PRESENCE_MENU, NULL);
    assert_int_equal(contact_seen(bob, key_of(ann)).presence.state, PRESENCE_PLAYING);
    test_connection_close(laptop);
    assert_int_equal(contact_seen(bob, key_of(ann)).presence.state, PRESENCE_MENU);
    test_connection_close(ann);
    assert_int_equal(contact_seen(bob, key_of(ann)).presence.state, PRESENCE_OFFLINE);
    test_community_destroy(test);
}

TEST(a_friend_sees_my_server_only_while_they_may_join_it) {
    TestCommunity *test = community_fixture(":memory:");
    TestConnection *host = add_account(test, "Host", 1);
    TestConnection *ann = add_account(test, "Ann", 2);
    TestConnection *bob = add_account(test, "Bob", 3);
    make_friends(host, ann);
    make_friends(ann, bob);
    TestConnection *server = add_server(test, "Den", 1, host, HOSTING_HOME, VISIBLE_TO_FRIENDS);
    set_presence(ann, PRESENCE_PLAYING, server);
    assert_string_equal(contact_seen(host, key_of(ann)).server_name, "Den");
    assert_int_equal(contact_seen(bob, key_of(ann)).presence.state, PRESENCE_PLAYING);
    assert_true(key_is_zero(contact_seen(bob, key_of(ann)).presence.server));
    assert_string_equal(contact_seen(bob, key_of(ann)).server_name, "");
    const CommunityMessage invite = REQUEST(INVITE, .invite = {key_of(bob), key_of(server)});
    assert_refused(test_connection_ask(ann, invite), REFUSAL_OTHER, "Bob cannot join");
    assert_refused(test_connection_ask(host, invite), REFUSAL_NOT_FOUND, "only friends");
    assert_null(test_connection_last(bob, COMMUNITY_INVITATION));

    make_friends(host, bob);
    assert_true(keys_equal(contact_seen(bob, key_of(ann)).presence.server, key_of(server)));
    assert_done(test_connection_ask(ann, invite));
    const Invitation invitation = test_connection_last(bob, COMMUNITY_INVITATION)->invitation;
    assert_string_equal(invitation.from.name, "Ann");
    assert_string_equal(invitation.server_name, "Den");
    const Listing renamed = listing_for(server, "Attic", host, HOSTING_HOME, VISIBLE_TO_FRIENDS);
    assert_done(test_connection_ask(server, REQUEST(LIST_ME, .listing = renamed)));
    assert_string_equal(contact_seen(bob, key_of(ann)).server_name, "Attic");
    assert_done(ask_contact(host, CONTACT_BLOCK, key_of(bob)));
    assert_string_equal(contact_seen(bob, key_of(ann)).server_name, "");
    test_connection_close(server);
    assert_string_equal(contact_seen(host, key_of(ann)).server_name, "");
    test_community_destroy(test);
}

TEST(who_sees_and_joins_each_kind_of_server) {
    static const struct {
        Hosting hosting;
        Visibility visibility;
        bool hides_address, has_address;
        JoinAccess friend, stranger;
    } CASES[] = {
        {HOSTING_DEDICATED, VISIBLE_TO_EVERYONE, false, true, JOIN_DIRECTLY, JOIN_DIRECTLY},
        {HOSTING_DEDICATED, VISIBLE_TO_EVERYONE, true, false, JOIN_BY_RELAY, JOIN_BY_RELAY},
        {HOSTING_DEDICATED, VISIBLE_TO_FRIENDS, false, true, JOIN_DIRECTLY, JOIN_REFUSED},
        {HOSTING_HOME, VISIBLE_TO_EVERYONE, false, false, JOIN_DIRECTLY, JOIN_BY_RELAY},
        {HOSTING_HOME, VISIBLE_TO_EVERYONE, true, false, JOIN_BY_RELAY, JOIN_BY_RELAY},
        {HOSTING_HOME, VISIBLE_TO_FRIENDS, false, false, JOIN_DIRECTLY, JOIN_REFUSED},
    };
    TestCommunity *test = community_fixture(":memory:");
    TestConnection *host = add_account(test, "Host", 1);
    TestConnection *friend = add_account(test, "Friend", 2);
    TestConnection *asker = add_account(test, "Asker", 3);
    TestConnection *stranger = greet(test, 4);
    TestConnection *blocked = greet(test, 5);
    make_friends(host, friend);
    assert_done(ask_contact(asker, CONTACT_REQUEST, key_of(host)));
    assert_done(ask_contact(host, CONTACT_BLOCK, key_of(blocked)));
    TestConnection *server = greet(test, 77);
    for (int32_t i = 0; i < COUNT_OF(CASES); i++) {
        Listing listing = listing_for(server, "Den", host, CASES[i].hosting, CASES[i].visibility);
        listing.hides_address = CASES[i].hides_address;
        assert_done(test_connection_ask(server, REQUEST(LIST_ME, .listing = listing)));
        TestConnection *const viewers[] = {host, friend, asker, stranger, blocked};
        for (int32_t who = 0; who < COUNT_OF(viewers); who++) {
            const JoinAccess expected = who < 2   ? CASES[i].friend
                                        : who < 4 ? CASES[i].stranger
                                                  : JOIN_REFUSED;
            assert_int_equal(join_access(viewers[who], server), expected);
            const ListedServer seen = server_seen(viewers[who], server);
            assert_int_equal(key_is_zero(seen.key), expected == JOIN_REFUSED);
            assert_string_equal(address_text(seen.address).text,
                                CASES[i].has_address && expected != JOIN_REFUSED ? "10.0.0.77:8313"
                                                                                 : "0.0.0.0:0");
            assert_string_equal(seen.owner.name, who < 2 ? "Host" : "");
        }
        cJSON *list = community_public_list(test->community);
        char *text = cJSON_PrintUnformatted(list);
        const bool is_public = CASES[i].visibility == VISIBLE_TO_EVERYONE;
        assert_int_equal(strstr(text, "Den") != NULL, is_public);
        assert_int_equal(strstr(text, "10.0.0.77") != NULL, is_public && CASES[i].has_address);
        assert_null(strstr(text, key_text(key_of(host)).text));
        free(text);
        cJSON_Delete(list);
    }
    test_community_destroy(test);
}

TEST(nobody_can_list_a_server_in_another_players_name) {
    TestCommunity *test = community_fixture(":memory:");
    TestConnection *ann = add_account(test, "Ann", 1);
    TestConnection *real = add_server(test, "Den", 1, ann, HOSTING_HOME, VISIBLE_TO_FRIENDS);
    TestConnection *fake = greet(test, 2);
    Listing listing = listing_for(real, "Den", ann, HOSTING_HOME, VISIBLE_TO_FRIENDS);
    assert_refused(test_connection_ask(fake, REQUEST(LIST_ME, .listing = listing)), REFUSAL_OTHER,
                   "signature");
    listing.owner = owner_proof_create(&ann->identity, key_of(fake), key_of(ann));
    assert_refused(test_connection_ask(fake, REQUEST(LIST_ME, .listing = listing)), REFUSAL_OTHER,
                   "signature");
    listing.owner = (OwnerProof){0};
    assert_refused(test_connection_ask(fake, REQUEST(LIST_ME, .listing = listing)), REFUSAL_OTHER,
                   "needs an owner");
    assert_false(community_is_listed(test->community, key_of(fake)));
    test_community_destroy(test);
}

TEST(a_newer_connection_replaces_a_listed_server) {
    TestCommunity *test = community_fixture(":memory:");
    TestConnection *old = add_server(test, "Old", 1, NULL, HOSTING_DEDICATED, VISIBLE_TO_EVERYONE);
    TestConnection *new = test_community_connect(test, &old->identity, 1);
    const Listing listing = listing_for(new, "New", NULL, HOSTING_DEDICATED, VISIBLE_TO_EVERYONE);
    assert_done(test_connection_ask(new, REQUEST(LIST_ME, .listing = listing)));
    assert_refused(test_connection_last(old, COMMUNITY_GOODBYE)->result, REFUSAL_REPLACED,
                   "--data-dir");
    TestConnection *viewer = greet(test, 2);
    assert_string_equal(server_seen(viewer, new).description.info.name, "New");
    test_connection_close(new);
    assert_true(key_is_zero(server_seen(viewer, new).key));
    assert_int_equal(join_access(viewer, new), JOIN_REFUSED);
    test_community_destroy(test);
}

TEST(only_a_listed_server_looks_up_names) {
    TestCommunity *test = community_fixture(":memory:");
    TestConnection *ann = add_account(test, "Ann", 1);
    TestConnection *server = add_server(test, "S", 2, NULL, HOSTING_DEDICATED, VISIBLE_TO_EVERYONE);
    const CommunityMessage request = REQUEST(LOOK_UP_NAME, .player.key = key_of(ann));
    assert_refused(test_connection_ask(greet(test, 3), request), REFUSAL_OTHER, "listed server");
    assert_done(test_connection_ask(server, request));
    assert_string_equal(test_connection_last(server, COMMUNITY_NAME)->player.name, "Ann");
    assert_done(test_connection_ask(server, REQUEST(LOOK_UP_NAME, .player.key = key_of(server))));
    assert_string_equal(test_connection_last(server, COMMUNITY_NAME)->player.name, "");
    test_community_destroy(test);
}

TEST(stale_settings_are_refused_and_the_other_machine_is_told) {
    TestCommunity *test = community_fixture(":memory:");
    TestConnection *ann = add_account(test, "Ann", 1);
    TestConnection *laptop = greet_with(test, &ann->identity, 2);
    int32_t revision = -1;
    assert_null(get_settings(laptop, &revision));
    assert_int_equal(revision, 0);
    enum { RANDOM_BYTES = 50000 };
    uint8_t *random = NEW_ARRAY(uint8_t, RANDOM_BYTES);
    char *large = NEW_ARRAY(char, 2 * RANDOM_BYTES + 1);
    secure_random_bytes(random, RANDOM_BYTES);
    hex_encode(large, random, RANDOM_BYTES);
    assert_done(put_settings(ann, 0, large));
    assert_int_equal(account_seen(laptop).settings_revision, 1);
    assert_refused(put_settings(laptop, 0, "{}"), REFUSAL_STALE, "sync them again");
    assert_refused(put_settings(laptop, 2, "{}"), REFUSAL_STALE, "");
    char *text = get_settings(laptop, &revision);
    assert_string_equal(text, large);
    assert_done(put_settings(laptop, revision, "{}"));
    assert_int_equal(account_seen(ann).settings_revision, 2);
    assert_null(get_settings(add_account(test, "Bob", 3), &revision));
    assert_refused(put_settings(greet(test, 4), 0, large), REFUSAL_NO_ACCOUNT, "");
    test_connection_ask(ann, REQUEST(PUT_SETTINGS, .settings = {2, 2048, .offset = 1024}));
    assert_false(ann->is_open);
    free(text);
    free(large);
    free(random);
    test_community_destroy(test);
}

TEST(deleting_an_account_leaves_nothing_of_it) {
    TestCommunity *test = community_fixture(":memory:");
    TestConnection *ann = add_account(test, "Ann", 1);
    TestConnection *bob = add_account(test, "Bob", 2);
    make_friends(ann, bob);
    TestConnection *server = add_server(test, "Den", 1, ann, HOSTING_HOME, VISIBLE_TO_FRIENDS);
    assert_done(put_settings(ann, 0, "{}"));
    assert_done(test_connection_ask(ann, REQUEST(STORE_CODE, .code.lookup = {{1}})));
    assert_done(test_connection_ask(ann, EMPTY_REQUEST(DELETE_ACCOUNT)));
    assert_false(account_seen(ann).registered);
    assert_int_equal(contact_seen(bob, key_of(ann)).relation, RELATION_NONE);
    assert_int_equal(join_access(bob, server), JOIN_REFUSED);
    assert_refused(test_connection_ask(bob, REQUEST(LOOK_UP_CODE, .code.lookup = {{1}})),
                   REFUSAL_NOT_FOUND, "");
    assert_done(ask_name(bob, COMMUNITY_RENAME, "Ann"));
    assert_done(ask_name(ann, COMMUNITY_REGISTER, "Again"));
    const TestConnection *again = greet_with(test, &ann->identity, 1);
    assert_int_equal(again->inbox.count, 1);
    assert_int_equal(account_seen(again).settings_revision, 0);
    test_community_destroy(test);
}

int main(void) {
    log_set_level(LOG_WARNING);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_name_is_unique_by_how_it_looks),
        cmocka_unit_test(a_code_signs_in_until_it_is_replaced_or_revoked),
        cmocka_unit_test(presence_needs_both_players_consent),
        cmocka_unit_test(a_request_waits_for_a_player_who_is_offline_and_can_be_declined),
        cmocka_unit_test(a_block_does_not_show_and_cannot_be_undone_by_the_other),
        cmocka_unit_test(an_invisible_player_causes_no_message_at_all),
        cmocka_unit_test(a_player_on_two_machines_is_offline_when_both_are),
        cmocka_unit_test(a_friend_sees_my_server_only_while_they_may_join_it),
        cmocka_unit_test(who_sees_and_joins_each_kind_of_server),
        cmocka_unit_test(nobody_can_list_a_server_in_another_players_name),
        cmocka_unit_test(a_newer_connection_replaces_a_listed_server),
        cmocka_unit_test(only_a_listed_server_looks_up_names),
        cmocka_unit_test(stale_settings_are_refused_and_the_other_machine_is_told),
        cmocka_unit_test(deleting_an_account_leaves_nothing_of_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
