// A real community with no sockets, in simulated time. It acts on each packet as it is sent, and
// what it sends waits in the receiver's inbox.
#pragma once

#include "server/community/community.h"
#include "shared/base/memory.h"
#include "shared/net/transport/endpoint.h"

#define TEST_COMMUNITY_KEY ((PublicKey){"the test community's key"})

typedef struct TestCommunity TestCommunity;

typedef struct {
    TestCommunity *owner;
    PeerId peer;
    Identity identity;
    bool is_open;
    LIST(CommunityMessage) inbox; // the oldest first
    uint16_t requests;
    bool has_reported_start, has_reported_end;
} TestConnection;

struct TestCommunity {
    Community *community;
    PublicKey key;
    Seconds now; // advance it as you like
    LIST(TestConnection *) connections;
};

// `database_path` may be ":memory:". NULL if the community does not start.
TestCommunity *test_community_create(const char *database_path, CommunityLimits limits,
                                     Error *error);
void test_community_destroy(TestCommunity *test);

// From the address 10.0.0.0 + `address`. It lasts as long as the community.
TestConnection *test_community_connect(TestCommunity *test, const Identity *identity,
                                       int32_t address);
void test_connection_close(TestConnection *connection);

// Sends a request, and takes its RESULT out of the inbox. Without one, the refusal is
// REFUSAL_COUNT.
CommunityResult test_connection_ask(TestConnection *connection, CommunityMessage request);

// The newest message of that kind in the inbox, or NULL.
const CommunityMessage *test_connection_last(const TestConnection *connection,
                                             CommunityMessageKind kind);

// For code that expects a transport. Polling empties the inbox.
PacketSink test_connection_sink(TestConnection *connection);
void test_connection_poll(TestConnection *connection, TransportHandler *handle, void *context);
