// The network thread with the message decoder, between a server and a client on loopback.
#include "shared/base/clock.h"
#include "shared/net/protocol/message_link.h"
#include "tests/support/check.h"

static const Seconds TIMEOUT = 60;

typedef struct {
    MessageLink *link;
    int32_t count;
    ReceivedMessage received[8];
} Side;

static void keep(void *context, const ReceivedMessage *received) {
    Side *side = context;
    require(side->count < COUNT_OF(side->received));
    side->received[side->count++] = *received;
}

static const Message *await_message(Side *side, int32_t index, MessageKind kind) {
    for (const Seconds end = clock_now() + TIMEOUT; side->count <= index;) {
        require(clock_now() < end);
        message_link_wait(side->link, end);
        message_link_receive(side->link, keep, side);
    }
    assert_int_equal(side->received[index].message.kind, kind);
    return &side->received[index].message;
}

static void connect_sides(Side *server, Side *client) {
    const Identity server_identity = identity_create();
    const Identity client_identity = identity_create();
    Error error;
    *server = (Side){.link = message_link_listen("127.0.0.1", 0, &server_identity, &error)};
    require(server->link != NULL);
    const AddressText address = address_text(message_link_address(server->link));
    *client = (Side){.link = message_link_connect(address.text, &client_identity)};
    assert_true(keys_equal(await_message(server, 0, MESSAGE_CONNECTED)->connected.key,
                           client_identity.key));
    assert_true(keys_equal(await_message(client, 0, MESSAGE_CONNECTED)->connected.key,
                           server_identity.key));
}

TEST(a_malformed_packet_closes_the_connection_on_both_sides) {
    Side server;
    Side client;
    connect_sides(&server, &client);
    const PacketSink sink = message_link_sink(client.link);
    sink.send(sink.context, client.received[0].peer, &(Packet){DELIVERY_RELIABLE, .size = 9});
    message_link_flush(client.link);
    assert_contains(await_message(&server, 1, MESSAGE_GOODBYE)->goodbye.reason, "malformed");
    assert_int_equal(await_message(&client, 1, MESSAGE_GOODBYE)->goodbye.cause, DISCONNECT_REFUSED);
    message_link_destroy(client.link);
    message_link_destroy(server.link);
}

// The other client's connection is a later event, so by then a second goodbye would have come.
TEST(a_goodbye_comes_in_order_and_only_once) {
    Side server;
    Side client;
    connect_sides(&server, &client);
    const Message goodbye = goodbye_message(DISCONNECT_PASSWORD, "see you");
    message_send(message_link_sink(client.link), client.received[0].peer,
                 &(Message){MESSAGE_SAY, .say.text = "hello"});
    message_send(message_link_sink(client.link), client.received[0].peer, &goodbye);
    message_link_destroy(client.link);
    assert_string_equal(await_message(&server, 1, MESSAGE_SAY)->say.text, "hello");
    assert_string_equal(await_message(&server, 2, MESSAGE_GOODBYE)->goodbye.reason, "see you");

    const Identity identity = identity_create();
    MessageLink *other =
        message_link_connect(address_text(message_link_address(server.link)).text, &identity);
    await_message(&server, 3, MESSAGE_CONNECTED);
    message_link_destroy(other);
    message_link_destroy(server.link);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_malformed_packet_closes_the_connection_on_both_sides),
        cmocka_unit_test(a_goodbye_comes_in_order_and_only_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
