#include "tests/support/community_fixture.h"

#include "shared/base/text.h"

void check_result(CommunityResult result, Refusal refusal, const char *part, const char *file,
                  int line) {
    if (result.refusal != refusal) {
        print_error("refusal %d, not %d: %s\n", result.refusal, refusal, result.reason);
        check_failed("the expected result", file, line);
    }
    check_contains(result.reason, part, file, line);
}

TestCommunity *community_fixture(const char *database_path) {
    Error error = {""};
    TestCommunity *test = test_community_create(database_path, community_limits_default(), &error);
    if (test == NULL) {
        print_error("%s\n", error.text);
    }
    require(test != NULL);
    return test;
}

TestConnection *greet_with(TestCommunity *test, const Identity *identity, int32_t address) {
    TestConnection *connection = test_community_connect(test, identity, address);
    assert_done(test_connection_ask(connection, EMPTY_REQUEST(HELLO)));
    return connection;
}

TestConnection *greet(TestCommunity *test, int32_t address) {
    const Identity identity = identity_create();
    return greet_with(test, &identity, address);
}

CommunityResult ask_name(TestConnection *player, CommunityMessageKind kind, const char *name) {
    CommunityMessage request = {.kind = kind};
    text_copy(request.name, sizeof request.name, name);
    return test_connection_ask(player, request);
}

void set_presence(TestConnection *player, PresenceState state, const TestConnection *server) {
    const Presence presence = {state, server != NULL ? key_of(server) : (PublicKey){{0}}};
    assert_done(test_connection_ask(player, REQUEST(SET_PRESENCE, .presence = presence)));
}

TestConnection *add_account(TestCommunity *test, const char *name, int32_t address) {
    TestConnection *player = greet(test, address);
    assert_done(ask_name(player, COMMUNITY_REGISTER, name));
    set_presence(player, PRESENCE_MENU, NULL);
    player->inbox.count = 0;
    return player;
}

CommunityResult ask_contact(TestConnection *player, ContactAction action, PublicKey other) {
    return test_connection_ask(player, REQUEST(CHANGE_CONTACT, .change = {action, {.key = other}}));
}

void make_friends(TestConnection *a, TestConnection *b) {
    assert_done(ask_contact(a, CONTACT_REQUEST, key_of(b)));
    assert_done(ask_contact(b, CONTACT_ACCEPT, key_of(a)));
}

Listing listing_for(const TestConnection *server, const char *name, const TestConnection *owner,
                    Hosting hosting, Visibility visibility) {
    const ServerInfo info = {.map = "quarry", .mode = "dm", .players = 3, .max_players = 8};
    Listing listing = {{info, 3, visibility, hosting}, .port = 8313};
    text_copy(listing.description.info.name, TITLE_SIZE, name);
    if (owner != NULL) {
        listing.owner = owner_proof_create(&owner->identity, key_of(server), server->owner->key);
    }
    return listing;
}

TestConnection *add_server(TestCommunity *test, const char *name, int32_t address,
                           const TestConnection *owner, Hosting hosting, Visibility visibility) {
    const Identity identity = identity_create();
    TestConnection *server = test_community_connect(test, &identity, address);
    assert_done(test_connection_ask(
        server,
        REQUEST(LIST_ME, .listing = listing_for(server, name, owner, hosting, visibility))));
    return server;
}

CommunityResult put_settings(TestConnection *player, int32_t revision, const char *text) {
    SealedSettings *sealed = NEW(SealedSettings);
    Error error;
    require(settings_seal(&player->identity, text, sealed, &error));
    CommunityResult result = {.refusal = REFUSAL_COUNT};
    for (int32_t i = 0; i < settings_chunk_count(sealed); i++) {
        assert_int_equal(result.refusal, REFUSAL_COUNT);
        result = test_connection_ask(
            player, REQUEST(PUT_SETTINGS, .settings = settings_chunk(sealed, revision, i)));
    }
    free(sealed);
    return result;
}

char *get_settings(TestConnection *player, int32_t *revision) {
    const int32_t first = player->inbox.count;
    assert_done(test_connection_ask(player, EMPTY_REQUEST(GET_SETTINGS)));
    SettingsReceiver *receiver = NEW(SettingsReceiver);
    require(player->inbox.count > first);
    for (int32_t i = first; i < player->inbox.count; i++) {
        assert_int_equal(settings_receiver_add(receiver, &player->inbox.items[i].settings),
                         i + 1 < player->inbox.count ? CHUNKS_INCOMPLETE : CHUNKS_COMPLETE);
    }
    Error error;
    char *text = settings_unseal(&player->identity, &receiver->sealed, &error);
    require((text == NULL) == (receiver->sealed.size == 0));
    *revision = receiver->revision;
    free(receiver);
    return text;
}

Contact contact_seen(const TestConnection *viewer, PublicKey other) {
    for (int32_t i = viewer->inbox.count - 1; i >= 0; i--) {
        const CommunityMessage *message = &viewer->inbox.items[i];
        if (message->kind == COMMUNITY_CONTACT && keys_equal(message->contact.player.key, other)) {
            return message->contact;
        }
    }
    return (Contact){0};
}

AccountInfo account_seen(const TestConnection *player) {
    const CommunityMessage *message = test_connection_last(player, COMMUNITY_ACCOUNT);
    require(message != NULL);
    return message->account;
}

ListedServer server_seen(TestConnection *viewer, const TestConnection *server) {
    const int32_t first = viewer->inbox.count;
    viewer->owner->now += 1;
    assert_done(test_connection_ask(viewer, EMPTY_REQUEST(LIST_SERVERS)));
    ListedServer found = {0};
    for (int32_t i = first; i < viewer->inbox.count; i++) {
        if (keys_equal(viewer->inbox.items[i].server.key, key_of(server))) {
            found = viewer->inbox.items[i].server;
        }
    }
    viewer->inbox.count = first;
    return found;
}
