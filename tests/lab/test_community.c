#include "tests/lab/test_community.h"

#include <enet/enet.h>

static void deliver(void *context, PeerId peer, const Packet *packet) {
    const TestCommunity *test = context;
    TestConnection *connection = test->connections.items[peer - 1];
    assert(connection->is_open);
    const bool decoded =
        community_message_decode(packet->data, packet->size, LIST_ADD(connection->inbox));
    assert(decoded);
    connection->is_open = packet->delivery != DELIVERY_THEN_CLOSE;
}

TestCommunity *test_community_create(const char *database_path, CommunityLimits limits,
                                     Error *error) {
    TestCommunity *test = NEW(TestCommunity);
    test->key = TEST_COMMUNITY_KEY;
    test->community = community_create(
        &(CommunitySetup){database_path, test->key, limits, .sink = {deliver, test}}, error);
    if (test->community == NULL) {
        free(test);
        return NULL;
    }
    return test;
}

void test_community_destroy(TestCommunity *test) {
    community_destroy(test->community);
    for (int32_t i = 0; i < test->connections.count; i++) {
        free(test->connections.items[i]->inbox.items);
        free(test->connections.items[i]);
    }
    free(test->connections.items);
    free(test);
}

static DecodeResult report(const TestConnection *connection, TransportEvent event) {
    event.peer = connection->peer;
    event.at = connection->owner->now;
    const DecodeResult result = community_receive(connection->owner->community, &event);
    community_flush(connection->owner->community);
    return result;
}

TestConnection *test_community_connect(TestCommunity *test, const Identity *identity,
                                       int32_t address) {
    TestConnection *connection = NEW(TestConnection);
    *LIST_ADD(test->connections) = connection;
    *connection =
        (TestConnection){test, (PeerId)test->connections.count, *identity, .is_open = true};
    const PeerInfo info = {{ENET_HOST_TO_NET_32(0x0A000000U + (uint32_t)address), 40000},
                           .key = identity->key};
    report(connection, (TransportEvent){TRANSPORT_CONNECTED, .peer_info = &info});
    return connection;
}

void test_connection_close(TestConnection *connection) {
    if (connection->is_open) {
        connection->is_open = false;
        report(connection, (TransportEvent){TRANSPORT_CLOSED, .reason = "closed"});
    }
}

static void send_to_community(void *context, PeerId peer, const Packet *packet) {
    (void)peer;
    TestConnection *connection = context;
    if (connection->is_open &&
        report(connection, (TransportEvent){TRANSPORT_PACKET, .packet = packet}) ==
            DECODED_MALFORMED) {
        test_connection_close(connection);
    }
}

PacketSink test_connection_sink(TestConnection *connection) {
    return (PacketSink){send_to_community, connection};
}

CommunityResult test_connection_ask(TestConnection *connection, CommunityMessage request) {
    request.request = ++connection->requests;
    community_message_send(test_connection_sink(connection), 0, &request);
    const CommunityMessage *last =
        connection->inbox.count > 0 ? &connection->inbox.items[connection->inbox.count - 1] : NULL;
    if (last == NULL || last->kind != COMMUNITY_RESULT || last->request != request.request) {
        return (CommunityResult){.refusal = REFUSAL_COUNT};
    }
    connection->inbox.count--;
    return last->result;
}

const CommunityMessage *test_connection_last(const TestConnection *connection,
                                             CommunityMessageKind kind) {
    for (int32_t i = connection->inbox.count - 1; i >= 0; i--) {
        if (connection->inbox.items[i].kind == kind) {
            return &connection->inbox.items[i];
        }
    }
    return NULL;
}

void test_connection_poll(TestConnection *connection, TransportHandler *handle, void *context) {
    const PeerId peer = connection->peer;
    const Seconds now = connection->owner->now;
    if (!connection->has_reported_start) {
        connection->has_reported_start = true;
        const PeerInfo info = {.key = connection->owner->key};
        handle(context, &(TransportEvent){TRANSPORT_CONNECTED, peer, now, .peer_info = &info});
    }
    for (int32_t i = 0; i < connection->inbox.count && !connection->has_reported_end; i++) {
        Packet packet;
        community_message_encode(&connection->inbox.items[i], &packet);
        const DecodeResult result =
            handle(context, &(TransportEvent){TRANSPORT_PACKET, peer, now, .packet = &packet});
        if (result == DECODED_FINAL || result == DECODED_MALFORMED) {
            test_connection_close(connection);
            connection->has_reported_end = result == DECODED_FINAL;
        }
    }
    connection->inbox.count = 0;
    if (!connection->is_open && !connection->has_reported_end) {
        connection->has_reported_end = true;
        handle(context,
               &(TransportEvent){TRANSPORT_CLOSED, peer, now, .reason = "the connection closed"});
    }
}
