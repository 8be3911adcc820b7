// What one address, one key or one connection can take from a community.
#include "shared/base/log.h"
#include "tests/support/community_fixture.h"

#include <stdio.h>

static const char *numbered(char name[NAME_SIZE], int32_t number) {
    snprintf(name, NAME_SIZE, "P%d", number);
    return name;
}

static TestConnection *add_numbered(TestCommunity *test, int32_t number, int32_t address) {
    char name[NAME_SIZE];
    return add_account(test, numbered(name, number), address);
}

static Refusal goodbye_of(const TestConnection *connection) {
    const CommunityMessage *goodbye = test_connection_last(connection, COMMUNITY_GOODBYE);
    return goodbye != NULL ? goodbye->result.refusal : REFUSAL_NONE;
}

TEST(a_school_can_start_all_at_once) {
    TestCommunity *test = community_fixture(":memory:");
    TestConnection *before = NULL;
    for (int32_t i = 0; i < 250; i++) {
        TestConnection *player = add_numbered(test, i, 1);
        assert_done(put_settings(player, 0, "{}"));
        assert_done(test_connection_ask(player, EMPTY_REQUEST(LIST_SERVERS)));
        if (before != NULL) {
            make_friends(before, player);
        }
        if (i % 10 == 0) {
            add_server(test, "Class", 1, player, HOSTING_HOME, VISIBLE_TO_EVERYONE);
        }
        before = player;
    }
    test_community_destroy(test);
}

TEST(one_address_cannot_fill_the_connections) {
    TestCommunity *test = community_fixture(":memory:");
    TestConnection *first = greet(test, 1);
    for (int32_t i = 1; i < community_limits_default().connections_per_address; i++) {
        greet(test, 1);
    }
    const Identity identity = identity_create();
    assert_int_equal(goodbye_of(test_community_connect(test, &identity, 1)), REFUSAL_LIMIT);
    test_connection_close(first);
    for (int32_t i = 1; i <= 8; i++) {
        greet_with(test, &identity, i);
    }
    assert_int_equal(goodbye_of(test_community_connect(test, &identity, 9)), REFUSAL_LIMIT);
    test_community_destroy(test);
}

TEST(one_address_cannot_fill_the_accounts_however_long_it_takes) {
    CommunityLimits limits = community_limits_default();
    limits.max_accounts = limits.accounts_per_address + 1;
    Error error;
    TestCommunity *test = test_community_create(":memory:", limits, &error);
    require(test != NULL);
    for (int32_t i = 0; i < limits.accounts_per_address; i++) {
        test_connection_close(add_numbered(test, i, 1));
    }
    test->now += 1e8;
    assert_refused(ask_name(greet(test, 1), COMMUNITY_REGISTER, "More"), REFUSAL_LIMIT,
                   "accounts-per-address");
    add_account(test, "Other", 2);
    assert_refused(ask_name(greet(test, 3), COMMUNITY_REGISTER, "More"), REFUSAL_LIMIT,
                   "max-accounts");
    test_community_destroy(test);
}

static CommunityResult list_from(TestCommunity *test, const Identity *identity, int32_t address) {
    TestConnection *server = test_community_connect(test, identity, address);
    const Listing listing = listing_for(server, "S", NULL, HOSTING_DEDICATED, VISIBLE_TO_EVERYONE);
    return test_connection_ask(server, REQUEST(LIST_ME, .listing = listing));
}

static void fill_list(TestCommunity *test, int32_t first, int32_t end) {
    const int32_t share = community_limits_default().servers_per_address;
    for (int32_t i = first; i < end; i++) {
        add_server(test, "S", 1 + i / share, NULL, HOSTING_DEDICATED, VISIBLE_TO_EVERYONE);
    }
}

TEST(one_address_cannot_fill_the_list) {
    TestCommunity *test = community_fixture(":memory:");
    const int32_t share = community_limits_default().servers_per_address;
    fill_list(test, 0, share);
    const Identity identity = identity_create();
    assert_refused(list_from(test, &identity, 1), REFUSAL_LIMIT, "servers-per-address");
    assert_done(list_from(test, &test->connections.items[0]->identity, 1));
    fill_list(test, share, MAX_LISTED_SERVERS);
    assert_refused(list_from(test, &identity, 999), REFUSAL_LIMIT, "list is full");
    test_community_destroy(test);
}

TEST(one_address_cannot_fill_a_players_requests) {
    TestCommunity *test = community_fixture(":memory:");
    TestConnection *ann = add_account(test, "Ann", 999);
    int32_t waiting[5] = {0};
    TestConnection *last = NULL;
    for (int32_t i = 0; i < 300; i++) {
        last = add_numbered(test, i, 1 + i / 60);
        waiting[i / 60] += ask_contact(last, CONTACT_REQUEST, key_of(ann)).refusal == REFUSAL_NONE;
    }
    assert_memory_equal(waiting, ((int32_t[]){50, 50, 50, 50, 0}), sizeof waiting);
    assert_int_equal(ann->inbox.count, MAX_FRIEND_REQUESTS);
    make_friends(ann, last);
    test_community_destroy(test);
}

TEST(a_players_contacts_are_bounded) {
    TestCommunity *test = community_fixture(":memory:");
    TestConnection *ann = add_account(test, "Ann", 1);
    TestConnection *bob = add_account(test, "Bob", 2);
    make_friends(ann, bob);
    for (int32_t i = 1; i < MAX_CONTACTS; i++, test->now++) {
        assert_done(ask_contact(ann, CONTACT_BLOCK, (PublicKey){{(uint8_t)i, (uint8_t)(i >> 8)}}));
    }
    assert_refused(ask_contact(ann, CONTACT_BLOCK, (PublicKey){{0, 0, 1}}), REFUSAL_LIMIT,
                   "remove some");
    assert_done(ask_contact(ann, CONTACT_BLOCK, key_of(bob)));
    test_community_destroy(test);
}

// Returns how many were not refused for their rate.
static int32_t send_many(TestConnection *connection, CommunityMessageKind kind, int32_t count) {
    int32_t allowed = 0;
    for (int32_t i = 0; i < count; i++) {
        const CommunityResult result =
            test_connection_ask(connection, (CommunityMessage){.kind = kind});
        require(result.refusal != REFUSAL_COUNT);
        allowed += result.refusal != REFUSAL_TOO_FAST;
    }
    return allowed;
}

TEST(every_request_has_a_rate_that_reconnecting_does_not_reset) {
    const Identity identity = identity_create();
    for (CommunityMessageKind kind = 0; kind < COMMUNITY_REQUEST_COUNT; kind++) {
        TestCommunity *test = community_fixture(":memory:");
        TestConnection *connection = test_community_connect(test, &identity, 1);
        const int32_t burst = send_many(connection, kind, 400);
        assert_between(burst, 5, 300);
        int32_t total = burst;
        for (int32_t allowed = burst; allowed > 0; total += allowed) {
            require(total <= 2000);
            test_connection_close(connection);
            connection = test_community_connect(test, &identity, 1);
            allowed = send_many(connection, kind, burst);
        }
        // Two other addresses, since one may share the first one's bucket by chance.
        assert_true(send_many(test_community_connect(test, &identity, 2), kind, 1) +
                        send_many(test_community_connect(test, &identity, 3), kind, 1) >
                    0);
        test->now += 10;
        assert_int_equal(send_many(connection, kind, 1), 1);
        test_community_destroy(test);
    }
}

TEST(a_flood_ends_the_connection_even_if_nothing_is_answered) {
    TestCommunity *test = community_fixture(":memory:");
    TestConnection *connection = greet(test, 1);
    for (int32_t i = 0; i < 2001; i++) {
        test_connection_ask(connection, REQUEST(PUT_SETTINGS, .settings.total = 2048));
    }
    assert_int_equal(goodbye_of(connection), REFUSAL_TOO_FAST);
    test_community_destroy(test);
}

TEST(what_one_address_makes_the_community_send_is_bounded) {
    TestCommunity *test = community_fixture(":memory:");
    fill_list(test, 0, MAX_LISTED_SERVERS);
    int32_t lists = 0;
    for (bool allowed = true; allowed; lists += allowed) {
        const Identity identity = identity_create();
        TestConnection *viewer = test_community_connect(test, &identity, 999);
        allowed = send_many(viewer, COMMUNITY_LIST_SERVERS, 1) == 1;
        test_connection_close(viewer);
        free(viewer->inbox.items);
        viewer->inbox.items = NULL;
    }
    assert_between(lists, 150, 250); // of about 160 kB, as they are counted
    test_community_destroy(test);
}

TEST(a_message_that_is_not_a_request_ends_the_connection) {
    TestCommunity *test = community_fixture(":memory:");
    TestConnection *ann = add_account(test, "Ann", 1);
    test_connection_ask(ann, EMPTY_REQUEST(ACCOUNT));
    assert_false(ann->is_open);
    test_community_destroy(test);
}

int main(void) {
    log_set_level(LOG_WARNING);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_school_can_start_all_at_once),
        cmocka_unit_test(one_address_cannot_fill_the_connections),
        cmocka_unit_test(one_address_cannot_fill_the_accounts_however_long_it_takes),
        cmocka_unit_test(one_address_cannot_fill_the_list),
        cmocka_unit_test(one_address_cannot_fill_a_players_requests),
        cmocka_unit_test(a_players_contacts_are_bounded),
        cmocka_unit_test(every_request_has_a_rate_that_reconnecting_does_not_reset),
        cmocka_unit_test(a_flood_ends_the_connection_even_if_nothing_is_answered),
        cmocka_unit_test(what_one_address_makes_the_community_send_is_bounded),
        cmocka_unit_test(a_message_that_is_not_a_request_ends_the_connection),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
