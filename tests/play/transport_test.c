// Endpoints and LAN responders when the network misbehaves. The program moves into network
// namespaces of its own, so no packet reaches a real interface:
//
//   near  10.77.0.1 and 10.77.0.9 -- 10.77.0.2  far
//         10.88.0.1               -- 10.88.0.2
#include "shared/base/clock.h"
#include "shared/base/log.h"
#include "shared/base/text.h"
#include "shared/base/thread.h"
#include "shared/net/discovery/discovery_format.h"
#include "shared/net/discovery/lan_responder.h"
#include "shared/net/protocol/message_link.h"
#include "shared/net/transport/endpoint.h"
#include "shared/net/transport/transport_config.h"
#include "tests/play/network_namespace.h"
#include "tests/support/check.h"
#include "tests/support/process.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

static const Seconds TIMEOUT = 60;

enum { MAX_TEST_CLIENTS = 65 };

typedef struct {
    int near, far;
} Network;

static int build_network(void **state) {
    Network *network = *state;
    network->far = namespace_create();
    network->near = namespace_create();
    require(
        script_run("for n in 77 88; do ip link add name eth$n up type veth peer name eth$n netns "
                   "/proc/self/fd/%d; ip address add 10.$n.0.1/24 dev eth$n; done;"
                   "ip address add 10.77.0.9/24 dev eth77",
                   network->far));
    namespace_enter(network->far);
    require(
        script_run("for n in 77 88; do ip address add 10.$n.0.2/24 dev eth$n; ip link set eth$n up;"
                   "done; until [ $(ip link | grep -c 'state UP') = 2 ]; do sleep 0.05; done"));
    namespace_enter(network->near);
    require(script_run("until [ $(ip link | grep -c 'state UP') = 2 ]; do sleep 0.05; done"));
    return 0;
}

static uint32_t host_of(const char *text) {
    ENetAddress address = {0};
    require(enet_address_set_host_ip(&address, text) == 0);
    return address.host;
}

static bool was_logged(const char *text) {
    LogLine line;
    return log_recent(&line, 1) == 1 && strstr(line.text, text) != NULL;
}

// --- Endpoints

typedef struct {
    Endpoint *endpoint;
    int32_t peer_count, snapshots;
    PeerId peers[MAX_TEST_CLIENTS];
    char goodbye[256];
} Side;

typedef struct {
    Side server;
    int32_t count;
    Side clients[MAX_TEST_CLIENTS];
} Peers;

static DecodeResult note(void *context, const TransportEvent *event) {
    Side *side = context;
    ReceivedMessage received;
    const DecodeResult result = message_from_event(event, &received);
    require(result != DECODED_MALFORMED);
    if (received.message.kind == MESSAGE_CONNECTED) {
        side->peers[side->peer_count++] = received.peer;
    } else if (received.message.kind == MESSAGE_GOODBYE) {
        text_copy(side->goodbye, sizeof side->goodbye, received.message.goodbye.reason);
    }
    side->snapshots += received.message.kind == MESSAGE_SNAPSHOT;
    return result;
}

// The endpoint's own clock stands still, so that a slow machine misses none of its deadlines.
static void poll_side(Side *side) {
    endpoint_poll(side->endpoint, 1, note, side);
}

static Peers *listen_everywhere(void) {
    Peers *group = NEW(Peers);
    const Identity identity = identity_create();
    Error error;
    group->server.endpoint =
        endpoint_listen("", 0, 1U << SERVICE_GAME, MAX_SERVER_PEERS, &identity, &error);
    require(group->server.endpoint != NULL);
    return group;
}

static Side *connect_to(Peers *group, const char *host) {
    Side *client = &group->clients[group->count++];
    const Identity identity = identity_create();
    Error error;
    client->endpoint = endpoint_open_client(0, &identity, &error);
    require(client->endpoint != NULL);
    endpoint_dial(client->endpoint,
                  (Address){host_of(host), endpoint_address(group->server.endpoint).port},
                  SERVICE_GAME, 1);
    return client;
}

static void await_join(Peers *group, Side *client) {
    for (const Seconds end = clock_now() + TIMEOUT; group->server.peer_count < group->count;) {
        require(clock_now() < end && client->goodbye[0] == '\0');
        poll_side(client);
        poll_side(&group->server);
    }
}

static Side *join(Peers *group, const char *host) {
    Side *client = connect_to(group, host);
    await_join(group, client);
    return client;
}

static void finish(Peers *group) {
    for (int32_t i = 0; i < group->count; i++) {
        endpoint_destroy(group->clients[i].endpoint);
    }
    endpoint_destroy(group->server.endpoint);
    free(group);
}

// Sends everyone a large snapshot, with the one poll that a tick may get.
static void tick(Peers *group) {
    const Message snapshot = {MESSAGE_SNAPSHOT, .snapshot = {.part_count = 1, .body_bits = 8000}};
    for (int32_t i = 0; i < group->server.peer_count; i++) {
        message_send(endpoint_sink(group->server.endpoint), group->server.peers[i], &snapshot);
    }
    poll_side(&group->server);
}

// The server is not polled meanwhile.
static void await_snapshots(Side *client, int32_t count) {
    for (const Seconds end = clock_now() + 3; client->snapshots < count && clock_now() < end;) {
        poll_side(client);
    }
    assert_int_equal(client->snapshots, count);
}

// All but the last client are in the far namespace.
static Peers *join_from_both_sides(const Network *network) {
    Peers *group = listen_everywhere();
    while (group->count < MAX_TEST_CLIENTS - 1) {
        namespace_enter(network->far);
        Side *client = connect_to(group, "10.77.0.1");
        namespace_enter(network->near);
        await_join(group, client);
    }
    join(group, "10.77.0.1");
    return group;
}

static void assert_last_client_gets_every_tick(Peers *group) {
    for (int32_t ticks = 1; ticks <= 100; ticks++) {
        tick(group);
        await_snapshots(&group->clients[group->count - 1], ticks);
    }
}

static void sends_that_fail_hold_up_nobody_else(void **state) {
    Peers *group = join_from_both_sides(*state);
    require(script_run("ip route add unreachable 10.77.0.2"));
    assert_last_client_gets_every_tick(group);
    assert_true(was_logged("No route to host"));
    finish(group);
}

static void neighbours_that_vanish_do_not_fill_the_send_buffer(void **state) {
    const Network *network = *state;
    Peers *group = join_from_both_sides(network);
    // Linux's usual limit, which a machine may have raised.
    Socket sockets[MAX_ENDPOINT_SOCKETS];
    endpoint_sockets(group->server.endpoint, sockets);
    enet_socket_set_option(socket_to_enet(sockets[0]), ENET_SOCKOPT_SNDBUF, 212992);
    namespace_enter(network->far);
    require(script_run("ip link set eth77 arp off"));
    namespace_enter(network->near);
    // The clients share an address, so its ARP queue is made as long as all of theirs would be.
    require(script_run(
        "ip neighbour flush dev eth77; ip ntable change name arp_cache dev eth77 queue 9999"));
    assert_last_client_gets_every_tick(group);
    assert_true(was_logged("peers are unreachable"));
    finish(group);
}

TEST(oversized_datagrams_hold_up_nobody) {
    Peers *group = listen_everywhere();
    Side *client = join(group, "127.0.0.1");
    const ENetSocket socket = enet_socket_create(ENET_SOCKET_TYPE_DATAGRAM);
    const ENetAddress server = {host_of("127.0.0.1"),
                                endpoint_address(group->server.endpoint).port};
    char junk[5000] = "";
    for (int32_t i = 0; i < 12; i++) {
        enet_socket_send(socket, &server, &(ENetBuffer){.data = junk, .dataLength = sizeof junk},
                         1);
    }
    enet_socket_destroy(socket);
    message_send(endpoint_sink(client->endpoint), client->peers[0],
                 &(Message){MESSAGE_SNAPSHOT, .snapshot = {.part_count = 1}});
    poll_side(client);
    poll_side(&group->server);
    assert_int_equal(group->server.snapshots, 1);
    finish(group);
}

static void a_server_on_every_address_is_joined_by_each(void **state) {
    const Network *network = *state;
    Peers *group = listen_everywhere();
    join(group, "127.0.1.1");
    join(group, "127.0.0.1");
    join(group, "0.0.0.0");
    namespace_enter(network->far);
    Side *remote = connect_to(group, "10.77.0.9");
    namespace_enter(network->near);
    await_join(group, remote);
    tick(group);
    for (int32_t i = 0; i < group->count; i++) {
        await_snapshots(&group->clients[i], 1);
    }

    const Identity identity = identity_create();
    const uint16_t port = endpoint_address(group->server.endpoint).port;
    Error error;
    assert_null(endpoint_listen("", port, 1U << SERVICE_GAME, MAX_SERVER_PEERS, &identity, &error));
    assert_null(endpoint_listen("127.0.0.1", port, 1U << SERVICE_GAME, MAX_SERVER_PEERS, &identity,
                                &error));
    assert_contains(error.text, "already in use");
    finish(group);
}

TEST(the_first_datagram_to_an_address_is_answered_from_it) {
    Peers *group = listen_everywhere();
    Side *client = connect_to(group, "127.0.1.1");
    poll_side(client);
    poll_side(&group->server);
    char reply[MAX_PACKET];
    ENetAddress sender = {0};
    assert_true(enet_socket_receive(socket_to_enet(endpoint_socket(client->endpoint)), &sender,
                                    &(ENetBuffer){.data = reply, .dataLength = sizeof reply},
                                    1) > 0);
    assert_string_equal(host_text(sender.host).text, "127.0.1.1");

    // It never finishes its handshake, and then the address has no use for a socket.
    Socket sockets[MAX_ENDPOINT_SOCKETS];
    assert_int_equal(endpoint_sockets(group->server.endpoint, sockets), 2);
    endpoint_poll(group->server.endpoint, 10, note, &group->server);
    assert_int_equal(endpoint_sockets(group->server.endpoint, sockets), 1);
    finish(group);
}

TEST(a_connect_that_cannot_send_says_why) {
    Peers *group = listen_everywhere();
    Side *client = connect_to(group, "10.99.0.1");
    poll_side(client);
    endpoint_poll(client->endpoint, 10, note, client);
    assert_string_equal(client->goodbye, "cannot reach the server: Network is unreachable");
    finish(group);
}

// --- Links

// --- LAN responders

typedef struct {
    const char *from, *to;
} Request;

static ENetSocket send_request(Request request) {
    const ENetSocket socket = enet_socket_create(ENET_SOCKET_TYPE_DATAGRAM);
    DiscoveryDatagram datagram = discovery_request((uint8_t[DISCOVERY_TOKEN]){0});
    enet_socket_set_option(socket, ENET_SOCKOPT_BROADCAST, 1);
    require(enet_socket_bind(socket, &(ENetAddress){host_of(request.from), 0}) == 0 &&
            enet_socket_send(socket, &(ENetAddress){host_of(request.to), DISCOVERY_PORT},
                             &(ENetBuffer){.data = &datagram, .dataLength = sizeof datagram},
                             1) > 0);
    return socket;
}

// The address that a search would list, which must be where the reply came from; empty for none.
static AddressText take_reply(ENetSocket socket, Seconds timeout) {
    bool readable = false;
    wait_for_sockets((Socket[]){socket_from_enet(socket)}, &readable, 1, clock_now() + timeout);
    AddressText listed = {""};
    if (readable) {
        DiscoveryDatagram reply;
        ENetAddress sender;
        FoundServer found;
        const int size = enet_socket_receive(
            socket, &sender, &(ENetBuffer){.data = &reply, .dataLength = sizeof reply}, 1);
        require(discovery_read_reply(&reply, size, (uint8_t[DISCOVERY_TOKEN]){0}, sender, &found));
        assert_int_equal(found.address.host, sender.host);
        listed = host_text(found.address.host);
    }
    enet_socket_destroy(socket);
    return listed;
}

#define assert_listed(from, to, expected)                                                          \
    assert_string_equal(take_reply(send_request((Request){from, to}), TIMEOUT).text, expected)
#define assert_unanswered(from, to)                                                                \
    assert_string_equal(take_reply(send_request((Request){from, to}), 0.2).text, "")

static LanResponder *start_responder(const char *host) {
    Error error;
    LanResponder *responder =
        lan_responder_create((Address){host_of(host), 1}, &(ServerInfo){.name = "x"}, &error);
    require(responder != NULL);
    return responder;
}

static void a_responder_answers_from_the_address_that_was_asked(void **state) {
    const Network *network = *state;
    LanResponder *responder = start_responder("0.0.0.0");
    assert_listed("127.0.0.1", "127.0.1.1", "127.0.1.1");
    assert_listed("127.0.0.1", "127.255.255.255", "127.0.0.1");
    namespace_enter(network->far);
    assert_listed("10.77.0.2", "10.77.0.9", "10.77.0.9");
    assert_listed("10.88.0.2", "10.88.0.255", "10.88.0.1");
    lan_responder_destroy(responder);
}

static void a_bound_responder_answers_only_on_its_network(void **state) {
    const Network *network = *state;
    LanResponder *responder = start_responder("10.77.0.9");
    assert_listed("10.77.0.1", "10.77.0.255", "10.77.0.9");
    assert_unanswered("127.0.0.1", "127.255.255.255");
    assert_unanswered("127.0.0.1", "127.0.0.1");
    namespace_enter(network->far);
    assert_listed("10.77.0.2", "10.77.0.9", "10.77.0.9");
    assert_listed("10.77.0.2", "10.77.0.255", "10.77.0.9");
    assert_listed("10.77.0.2", "255.255.255.255", "10.77.0.9");
    assert_unanswered("10.77.0.2", "10.77.0.1");
    assert_unanswered("10.88.0.2", "10.88.0.1");
    assert_unanswered("10.88.0.2", "10.88.0.255");
    assert_unanswered("10.88.0.2", "255.255.255.255");
    lan_responder_destroy(responder);
}

#define NETWORK_TEST(name)                                                                         \
    cmocka_unit_test_prestate_setup_teardown(name, build_network, NULL, &network)

int main(void) {
    if (!namespaces_begin()) {
        return skip_program("this needs iproute2, and the right to make namespaces: unshare -r -n");
    }
    Network network = {0};
    const struct CMUnitTest tests[] = {
        NETWORK_TEST(sends_that_fail_hold_up_nobody_else),
        NETWORK_TEST(neighbours_that_vanish_do_not_fill_the_send_buffer),
        NETWORK_TEST(oversized_datagrams_hold_up_nobody),
        NETWORK_TEST(a_server_on_every_address_is_joined_by_each),
        NETWORK_TEST(the_first_datagram_to_an_address_is_answered_from_it),
        NETWORK_TEST(a_connect_that_cannot_send_says_why),
        NETWORK_TEST(a_responder_answers_from_the_address_that_was_asked),
        NETWORK_TEST(a_bound_responder_answers_only_on_its_network),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
