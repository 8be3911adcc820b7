// Players and servers on a TestCommunity. Each function fails the test if its request is refused.
#pragma once

#include "shared/net/community/settings_chunks.h"
#include "tests/lab/test_community.h"
#include "tests/support/check.h"

#define REQUEST(kind, ...) ((CommunityMessage){COMMUNITY_##kind, __VA_ARGS__})
#define EMPTY_REQUEST(name) ((CommunityMessage){.kind = COMMUNITY_##name})

void check_result(CommunityResult result, Refusal refusal, const char *part, const char *file,
                  int line);
#define assert_done(result) check_result(result, REFUSAL_NONE, "", __FILE__, __LINE__)
#define assert_refused(result, refusal, part)                                                      \
    check_result(result, refusal, part, __FILE__, __LINE__)

// With the default limits.
TestCommunity *community_fixture(const char *database_path);

// Connects and says HELLO. The second has a new key.
TestConnection *greet_with(TestCommunity *test, const Identity *identity, int32_t address);
TestConnection *greet(TestCommunity *test, int32_t address);

// A new account that is in the menu, with an empty inbox.
TestConnection *add_account(TestCommunity *test, const char *name, int32_t address);
void make_friends(TestConnection *a, TestConnection *b);

// `owner` may be NULL. It is listed from port 8313.
Listing listing_for(const TestConnection *server, const char *name, const TestConnection *owner,
                    Hosting hosting, Visibility visibility);
TestConnection *add_server(TestCommunity *test, const char *name, int32_t address,
                           const TestConnection *owner, Hosting hosting, Visibility visibility);

// These give the result instead.
CommunityResult ask_name(TestConnection *player, CommunityMessageKind kind, const char *name);
CommunityResult ask_contact(TestConnection *player, ContactAction action, PublicKey other);
CommunityResult put_settings(TestConnection *player, int32_t revision, const char *text);

void set_presence(TestConnection *player, PresenceState state, const TestConnection *server);

// Release it with free(). NULL if none are stored.
char *get_settings(TestConnection *player, int32_t *revision);

// The newest about that key in the inbox; zeroed if there is none.
Contact contact_seen(const TestConnection *viewer, PublicKey other);
AccountInfo account_seen(const TestConnection *player);

// Asks for the list. Zeroed if the server is not in it.
ListedServer server_seen(TestConnection *viewer, const TestConnection *server);

static inline PublicKey key_of(const TestConnection *connection) {
    return connection->identity.key;
}
