// What a relay is sent: messages on its connections, datagrams at a public port, and its leases.
#include "tests/fuzz/target.h"

#include "server/relay/community_relay.h"
#include "server/relay/leases.h"
#include "server/relay/public_port.h"
#include "server/relay/relay_limits.h"
#include "shared/net/transport/relay_message.h"
#include "tests/support/check.h"
#include "tests/support/process.h"

#include <string.h>

// A part's tag is one of these, plus KIND_COUNT times the number of its sender.
enum { MESSAGE, HANG_UP, DATAGRAM, TUNNEL_DATAGRAM, LEASE_FILE, KIND_COUNT, SENDERS = 4 };

static const TunnelKeys KEYS = {{{1}}, {{2}}};

static Address address_of(int32_t sender) {
    return (Address){0x0A0A0A0A + (uint32_t)sender, 1000};
}

static void check_answer(void *unused, PeerId peer, const Packet *packet) {
    (void)unused, (void)peer;
    RelayMessage message;
    require(relay_message_decode(packet, &message) && message.kind >= RELAY_REGISTERED);
}

static bool may_register(void *unused, const PeerInfo *server) {
    (void)unused;
    return server->key.bytes[0] < 2;
}

static RelayAccess access_of(void *unused, const PeerInfo *player, PublicKey server) {
    (void)unused, (void)server;
    return (RelayAccess)(player->key.bytes[0] % 3);
}

static bool send_message(CommunityRelay *relay, PeerId peer, Bytes bytes) {
    Packet packet = {.size = (int32_t)MIN(bytes.size, MAX_PACKET)};
    memcpy(packet.data, bytes.data, (size_t)packet.size);
    community_relay_handle_event(relay,
                                 &(TransportEvent){TRANSPORT_PACKET, peer, .packet = &packet});
    RelayMessage message;
    return relay_message_decode(&packet, &message);
}

// Sender 0 is the server, 1 a player, and the others are strangers.
static void send_datagram(PublicPort *port, ConnectLimiter *joins, int32_t sender, Bytes bytes,
                          bool is_wrapped) {
    const Address from = address_of(sender);
    RelayedDatagram datagram = {{from.host, .sender_port = from.port}, .size = bytes.size};
    memcpy(datagram.data, bytes.data, MIN(bytes.size, sizeof datagram.data));
    if (is_wrapped) {
        datagram.size = tunnel_wrap(&KEYS.to_relay, address_of(1), datagram.data,
                                    MIN(bytes.size, MAX_DATAGRAM));
    }
    const size_t size = datagram.size;
    if (public_port_forward(port, joins, &datagram, 1)) {
        require(datagram.size <= MAX_TUNNEL_DATAGRAM);
        require(sender < 2 || (datagram.origin.sender == from.host && datagram.size <= size));
    }
}

static bool load_leases(const SamplePart *part) {
    static const char *path;
    path = path != NULL ? path : scratch_path("leases.json");
    part_save(part, path);
    Leases leases = {0};
    Error error;
    const bool loaded = leases_load(&leases, path, DEFAULT_RELAY_PORTS, &error);
    free(leases.items);
    return loaded;
}

static bool run(const Sample *sample) {
    CommunityRelaySetup setup = {0,
                                 {8400, 8401},
                                 RELAY_DEFAULT_RATE,
                                 {.send = check_answer},
                                 may_register,
                                 .access = access_of};
    require(host_parse(own_loopback_host(), &setup.bind));
    CommunityRelay *relay = community_relay_create(&setup);
    for (int32_t sender = 0; sender < SENDERS; sender++) {
        const PeerInfo info = {address_of(sender), {{(uint8_t)sender}}, .service = SERVICE_RELAY};
        community_relay_handle_event(
            relay, &(TransportEvent){TRANSPORT_CONNECTED, (PeerId)sender + 1, .peer_info = &info});
    }
    ConnectLimiter *joins = NEW(ConnectLimiter);
    PublicPort port = public_port_make(&(PublicPortSetup){KEYS, .rate = RELAY_DEFAULT_RATE});
    port.server.address = address_of(0);
    address_table_put(&port.players, address_of(1), 1);
    bool accepted = true;
    for (int32_t i = 0; i < sample->count; i++) {
        const SamplePart *part = &sample->items[i];
        const int32_t kind = part->tag % KIND_COUNT;
        const int32_t sender = part->tag / KIND_COUNT % SENDERS;
        if (kind == MESSAGE) {
            accepted = send_message(relay, (PeerId)sender + 1, part->bytes) && accepted;
        } else if (kind == HANG_UP) {
            community_relay_handle_event(
                relay, &(TransportEvent){TRANSPORT_LOST, (PeerId)sender + 1, .reason = ""});
        } else if (kind == LEASE_FILE) {
            accepted = load_leases(part) && accepted;
        } else {
            send_datagram(&port, joins, sender, part->bytes, kind == TUNNEL_DATAGRAM);
        }
        community_relay_update(relay, i);
    }
    free(port.players.items);
    free(joins);
    community_relay_destroy(relay);
    return accepted;
}

static void prepare(Samples *seeds) {
    for (RelayMessageKind kind = 0; kind < RELAY_MESSAGE_KIND_COUNT; kind++) {
        Sample *sample = samples_add(seeds);
        Packet packet;
        relay_message_encode(&(RelayMessage){RELAY_REGISTER, .is_community = true}, &packet);
        sample_add(sample, MESSAGE, packet.data, (size_t)packet.size);
        relay_message_encode(&(RelayMessage){kind, .reason = "why"}, &packet);
        sample_add(sample, MESSAGE + 2 * KIND_COUNT, packet.data, (size_t)packet.size);
        sample_add_text(sample, HANG_UP, "");
    }
    Sample *sample = samples_add(seeds);
    const ControlDatagram bind = tunnel_bind_datagram(&KEYS, (Token){{0}});
    sample_add(sample, DATAGRAM + 2 * KIND_COUNT, &bind, sizeof bind);
    sample_add_text(sample, DATAGRAM + KIND_COUNT, "a datagram from a player");
    sample_add_text(sample, TUNNEL_DATAGRAM, "and its answer");
    sample_add_file(samples_add(seeds), LEASE_FILE,
                    TEST_DATA "/released/0.2-relay/relay-leases.json");
}

const FuzzTarget FUZZ_TARGET = {prepare, run, .quick_rounds = 1500};
