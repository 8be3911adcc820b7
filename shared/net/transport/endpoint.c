#include "shared/net/transport/endpoint.h"

#include "shared/base/log.h"
#include "shared/net/transport/connect_limiter.h"
#include "shared/net/transport/host_set.h"

#include <errno.h>
#include <string.h>

enum {
    SPARE_SLOTS = 64, // with fewer free, unfinished handshakes time out sooner
    SLOT_BITS = 12,
    QUEUED_PACKET_OVERHEAD = 200, // about what ENet and malloc add to each
    SMALL_BACKLOG = 16 << 10,     // never a reason to close a peer
    COMMUNITY_PING_MS = 2000,     // for thousands of idle connections, where ENet has 500
    CLIENT_SLOTS = 2,
    FIRST_RETRY_MS = 50, // of a connection request, as a relay or a router may drop the first
    DELIBERATE = 1,      // the data of a deliberate disconnect, since ENet gives 0 for a timeout
};
_Static_assert(MAX_SEALED <= MAX_DATAGRAM - CHECKSUM_BYTES - 32,
               "ENet would cut a larger packet into fragments");

static const Seconds CONNECT_TIMEOUT = 5;
static const Seconds HANDSHAKE_TIMEOUT = 4; // also how long a closing connection may take
static const Seconds EXPIRY_PERIOD = 0.05;
static const Seconds BACKLOG_PERIOD = 0.5;

struct Endpoint {
    HostSet set;
    Identity identity;
    ConnectLimiter *limiter; // NULL for a client
    ServiceSet services;     // a server's
    PeerQuotas quotas;       // likewise
    Token ticket;            // a client's
    uint32_t timeout_ms;     // 0 for the usual one
    uint32_t connections;
    int32_t slots_in_use;
    Seconds now, next_expiry, next_backlog_check;
};

// What one poll delivers to.
typedef struct {
    Endpoint *endpoint;
    TransportHandler *handle;
    void *context;
} Poll;

static Endpoint *create(const HostSet *set, const Identity *identity) {
    Endpoint *endpoint = NEW(Endpoint);
    endpoint->set = *set;
    endpoint->identity = *identity;
    return endpoint;
}

Endpoint *endpoint_listen(const char *bind, uint16_t port, ServiceSet services, int32_t max_peers,
                          const Identity *identity, Error *error) {
    assert(max_peers > SPARE_SLOTS && max_peers < 1 << SLOT_BITS);
    Address address = {.port = port};
    if (!bind_address_resolve(bind, &address.host, error)) {
        return NULL;
    }
    HostSet set;
    if (!host_set_listen(&set, address, max_peers)) {
        error_set(error, "cannot listen on UDP port %d of %s: %s", port,
                  bind[0] != '\0' ? bind : "this machine",
                  errno == EADDRINUSE ? "the port is already in use" : strerror(errno));
        return NULL;
    }
    Endpoint *endpoint = create(&set, identity);
    endpoint->services = services;
    endpoint->limiter = NEW(ConnectLimiter);
    secure_random_bytes((uint8_t *)&endpoint->limiter->salt, sizeof endpoint->limiter->salt);
    return endpoint;
}

void endpoint_set_quotas(Endpoint *endpoint, PeerQuotas quotas) {
    endpoint->quotas = quotas;
}

static bool is_client(const Endpoint *endpoint) {
    return endpoint->limiter == NULL;
}

static void free_slot(Endpoint *endpoint, const ENetPeer *peer) {
    PeerSlot *slot = peer_slot_of(peer);
    endpoint->slots_in_use -= slot->state != SLOT_FREE;
    *slot = (PeerSlot){.state = SLOT_FREE};
}

static void claim_slot(Endpoint *endpoint, const ENetPeer *peer, PeerSlotState state) {
    free_slot(endpoint, peer);
    endpoint->connections = endpoint->connections % (UINT32_MAX >> SLOT_BITS) + 1; // no id is 0
    const PeerId id = endpoint->connections << SLOT_BITS | (PeerId)(peer - peer->host->peers);
    *peer_slot_of(peer) = (PeerSlot){.state = state, .id = id, .since = endpoint->now};
    endpoint->slots_in_use++;
}

static void answer_challenge(void *context, Address from, const ControlDatagram *datagram) {
    const Endpoint *endpoint = context;
    const ENetPeer *peers = endpoint->set.hosts.items[0]->peers;
    for (int32_t i = 0; i < CLIENT_SLOTS && datagram->kind == CONTROL_DATAGRAM_CHALLENGE; i++) {
        if (peer_slot_of(&peers[i])->state != SLOT_FREE &&
            addresses_equal(address_from_enet(peers[i].address), from)) {
            host_set_send_control(&endpoint->set, from,
                                  control_datagram_make(CONTROL_DATAGRAM_RESPONSE, datagram->token,
                                                        endpoint->ticket));
        }
    }
}

Endpoint *endpoint_open_client(uint32_t source, const Identity *identity, Error *error) {
    HostSet set;
    if (!host_set_open_client(&set, source, CLIENT_SLOTS)) {
        error_set(error, "cannot open a socket: %s", strerror(errno));
        return NULL;
    }
    Endpoint *endpoint = create(&set, identity);
    endpoint_on_control(endpoint, answer_challenge, endpoint);
    return endpoint;
}

PeerId endpoint_dial(Endpoint *endpoint, Address to, Service service, Seconds now) {
    endpoint->now = now;
    // The system treats 0.0.0.0 as 127.0.0.1, and ENet would reject the answer from there.
    const ENetAddress address = {
        to.host != ENET_HOST_ANY ? to.host : ENET_HOST_TO_NET_32(0x7F000001U), to.port};
    ENetPeer *peer =
        enet_host_connect(endpoint->set.hosts.items[0], &address, TRANSPORT_CHANNELS, 0);
    assert(peer != NULL);
    peer->roundTripTime = FIRST_RETRY_MS; // until the first is measured
    claim_slot(endpoint, peer, SLOT_CONNECTING);
    peer_slot_of(peer)->handshake.service = service;
    return peer_slot_of(peer)->id;
}

void endpoint_destroy(Endpoint *endpoint) {
    host_set_flush(&endpoint->set);
    for (int32_t i = 0; i < endpoint->set.hosts.count; i++) {
        ENetHost *host = endpoint->set.hosts.items[i];
        for (size_t peer = 0; peer < host->peerCount; peer++) {
            enet_peer_disconnect_now(&host->peers[peer], DELIBERATE);
        }
    }
    host_set_flush(&endpoint->set); // the tunnels
    host_set_close(&endpoint->set);
    free(endpoint->limiter);
    free(endpoint);
}

static int64_t memory_of(const ENetPacket *packet) {
    return (int64_t)packet->dataLength + QUEUED_PACKET_OVERHEAD;
}

// ENet frees a peer's packets before its slot is freed.
static void ENET_CALLBACK on_packet_freed(ENetPacket *packet) {
    ((PeerSlot *)packet->userData)->backlog -= memory_of(packet);
}

static void send_bytes(ENetPeer *peer, CipherChannel channel, const uint8_t *data, int32_t size) {
    ENetPacket *packet = enet_packet_create(
        data, (size_t)size,
        channel == CIPHER_UNRELIABLE ? ENET_PACKET_FLAG_UNSEQUENCED : ENET_PACKET_FLAG_RELIABLE);
    if (packet == NULL) {
        return;
    }
    packet->userData = peer_slot_of(peer);
    packet->freeCallback = on_packet_freed;
    peer_slot_of(peer)->backlog += memory_of(packet);
    if (enet_peer_send(peer, channel == CIPHER_BULK, packet) != 0) {
        enet_packet_destroy(packet);
    }
}

static void send_sealed(ENetPeer *peer, const Packet *packet) {
    uint8_t sealed[MAX_SEALED];
    const int32_t size = cipher_seal(&peer_slot_of(peer)->handshake.cipher, packet, sealed);
    send_bytes(peer, cipher_channel_of(packet->delivery), sealed, size);
}

static void begin_closing(const Endpoint *endpoint, const ENetPeer *peer) {
    peer_slot_of(peer)->state = SLOT_CLOSING;
    peer_slot_of(peer)->since = endpoint->now;
}

static ENetPeer *find_peer(const Endpoint *endpoint, PeerId id) {
    const size_t index = id % (1U << SLOT_BITS);
    for (int32_t i = 0; i < endpoint->set.hosts.count; i++) {
        const ENetHost *host = endpoint->set.hosts.items[i];
        if (index < host->peerCount && peer_slot_of(&host->peers[index])->id == id) {
            return &host->peers[index];
        }
    }
    return NULL;
}

void endpoint_set_timeout(Endpoint *endpoint, Seconds timeout) {
    endpoint->timeout_ms = (uint32_t)(1000 * timeout);
}

bool endpoint_has_answer(const Endpoint *endpoint, PeerId id) {
    const ENetPeer *peer = find_peer(endpoint, id);
    return peer != NULL && peer_slot_of(peer)->state != SLOT_CONNECTING;
}

void endpoint_hang_up(Endpoint *endpoint, PeerId id) {
    ENetPeer *peer = find_peer(endpoint, id);
    if (peer != NULL) {
        enet_peer_disconnect_now(peer, DELIBERATE);
        free_slot(endpoint, peer);
    }
}

static void send_to(void *context, PeerId id, const Packet *packet) {
    Endpoint *endpoint = context;
    ENetPeer *peer = find_peer(endpoint, id);
    if (peer == NULL || peer_slot_of(peer)->state != SLOT_OPEN) {
        return;
    }
    send_sealed(peer, packet);
    if (packet->delivery == DELIVERY_THEN_CLOSE) {
        begin_closing(endpoint, peer);
        enet_peer_disconnect_later(peer, DELIBERATE);
    }
}

PacketSink endpoint_sink(Endpoint *endpoint) {
    return (PacketSink){send_to, endpoint};
}

static DecodeResult deliver(const Poll *poll, const ENetPeer *peer, TransportEvent event) {
    event.peer = peer_slot_of(peer)->id;
    event.at = poll->endpoint->now - peer_slot_of(peer)->waited;
    event.round_trip = peer->roundTripTime / 1000.0;
    return poll->handle(poll->context, &event);
}

// A server reports the end only of a connection whose start it has reported.
static void report_end(Poll *poll, const ENetPeer *peer, TransportEventKind kind,
                       const char *reason) {
    const PeerSlotState state = peer_slot_of(peer)->state;
    if (state == SLOT_OPEN ||
        (is_client(poll->endpoint) && state != SLOT_CLOSING && state != SLOT_FREE)) {
        deliver(poll, peer, (TransportEvent){kind, .reason = reason});
    }
    if (state != SLOT_FREE) {
        begin_closing(poll->endpoint, peer);
    }
}

static void refuse(Poll *poll, ENetPeer *peer, const char *reason) {
    if (!is_client(poll->endpoint) && peer_slot_of(peer)->state != SLOT_OPEN) {
        log_warning("refused %s: %s", address_text(host_set_peer_address(peer)).text, reason);
    }
    report_end(poll, peer, TRANSPORT_CLOSED, reason);
    enet_peer_disconnect_later(peer, DELIBERATE);
}

typedef struct {
    int32_t peers;
    int64_t backlog;
} AddressUsage;

// Only peers that have proved the address count, so that a forged one uses up nobody's quota.
static AddressUsage usage_of(const Endpoint *endpoint, uint32_t address) {
    AddressUsage usage = {0};
    for (int32_t i = 0; i < endpoint->set.hosts.count; i++) {
        const ENetHost *host = endpoint->set.hosts.items[i];
        for (const ENetPeer *peer = host->peers; peer < host->peers + host->peerCount; peer++) {
            if (peer->address.host == address && peer_slot_of(peer)->state > SLOT_CONNECTING) {
                usage.peers++;
                usage.backlog += peer_slot_of(peer)->backlog;
            }
        }
    }
    return usage;
}

static bool has_too_many_peers(const Endpoint *endpoint, uint32_t address) {
    const int32_t most = endpoint->quotas.peers_per_address;
    return most > 0 && usage_of(endpoint, address).peers > most;
}

static void on_connect(Poll *poll, ENetPeer *peer) {
    Endpoint *endpoint = poll->endpoint;
    PeerSlot *slot = peer_slot_of(peer);
    transport_configure_peer(peer);
    if (endpoint->timeout_ms != 0) {
        enet_peer_timeout(peer, 0, endpoint->timeout_ms, endpoint->timeout_ms);
    }
    if (is_client(endpoint)) {
        slot->state = SLOT_GREETING;
        slot->since = endpoint->now;
        Packet hello;
        handshake_client_hello(&slot->handshake, slot->handshake.service, &hello);
        send_bytes(peer, CIPHER_RELIABLE, hello.data, hello.size);
        return;
    }
    claim_slot(endpoint, peer, SLOT_GREETING);
    if (endpoint->slots_in_use > endpoint->set.max_peers ||
        !connect_limiter_allow(endpoint->limiter, host_set_peer_address(peer).host,
                               endpoint->now) ||
        has_too_many_peers(endpoint, peer->address.host)) {
        enet_peer_disconnect_now(peer, DELIBERATE);
        free_slot(endpoint, peer);
    }
}

static void open_slot(Poll *poll, ENetPeer *peer, PublicKey key) {
    if (peer_slot_of(peer)->handshake.service == SERVICE_COMMUNITY) {
        enet_peer_ping_interval(peer, COMMUNITY_PING_MS);
    }
    peer_slot_of(peer)->state = SLOT_OPEN;
    const PeerInfo info = {host_set_peer_address(peer), key,
                           handshake_binding(&peer_slot_of(peer)->handshake),
                           peer_slot_of(peer)->handshake.service};
    deliver(poll, peer, (TransportEvent){TRANSPORT_CONNECTED, .peer_info = &info});
}

static void on_hello(Poll *poll, ENetPeer *peer, const ENetPacket *received) {
    Endpoint *endpoint = poll->endpoint;
    PeerSlot *slot = peer_slot_of(peer);
    Packet hello = {.size = (int32_t)MIN(received->dataLength, MAX_PACKET)};
    if (hello.size > 0) {
        memcpy(hello.data, received->data, (size_t)hello.size);
    }
    Packet reply;
    Error error;
    if (is_client(endpoint)) {
        if (handshake_client_proof(&slot->handshake, &endpoint->identity, &hello, &reply, &error)) {
            send_sealed(peer, &reply);
            open_slot(poll, peer, slot->handshake.server);
            return;
        }
    } else {
        const bool answered = handshake_server_hello(&slot->handshake, endpoint->services,
                                                     &endpoint->identity, &hello, &reply, &error);
        send_bytes(peer, CIPHER_RELIABLE, reply.data, reply.size);
        if (answered) {
            slot->state = SLOT_PROVING;
            return;
        }
    }
    refuse(poll, peer, error.text);
}

static void on_sealed(Poll *poll, ENetPeer *peer, const ENetEvent *event) {
    PeerSlot *slot = peer_slot_of(peer);
    const CipherChannel channel = (event->packet->flags & ENET_PACKET_FLAG_RELIABLE) == 0
                                      ? CIPHER_UNRELIABLE
                                  : event->channelID == 0 ? CIPHER_RELIABLE
                                                          : CIPHER_BULK;
    Packet packet;
    Error error;
    if (!cipher_open(&slot->handshake.cipher, channel, event->packet->data,
                     (int32_t)event->packet->dataLength, &packet)) {
        // ENet will not resend the real packet, so this channel's sequence cannot continue.
        if (channel != CIPHER_UNRELIABLE) {
            refuse(poll, peer, "someone tampered with the connection");
        }
    } else if (slot->state == SLOT_PROVING) {
        if (handshake_verify_client(&slot->handshake, &packet, &error)) {
            open_slot(poll, peer, slot->handshake.client);
        } else {
            refuse(poll, peer, error.text);
        }
    } else {
        const DecodeResult result =
            deliver(poll, peer, (TransportEvent){TRANSPORT_PACKET, .packet = &packet});
        if (result == DECODED_MALFORMED) {
            refuse(poll, peer, "the other side sent a malformed message");
        } else if (result == DECODED_FINAL) {
            begin_closing(poll->endpoint, peer);
        }
    }
}

static const char *noun_of(const ENetPeer *peer) {
    return service_info(peer_slot_of(peer)->handshake.service)->noun;
}

// A client reports a socket error, if there was one, since it says more than the timeout.
static void report_loss(Poll *poll, const ENetPeer *peer, const char *timeout_reason) {
    const int failure = poll->endpoint->set.failure;
    Error reason;
    if (is_client(poll->endpoint) && failure != 0) {
        error_set(&reason, "cannot reach the %s: %s", noun_of(peer), strerror(failure));
    } else {
        error_set(&reason, "%s", timeout_reason);
    }
    report_end(poll, peer, TRANSPORT_LOST, reason.text);
}

static void on_event(void *context, const ENetEvent *event) {
    Poll *poll = context;
    const PeerSlotState state = peer_slot_of(event->peer)->state;
    if (event->type == ENET_EVENT_TYPE_CONNECT) {
        on_connect(poll, event->peer);
    } else if (event->type == ENET_EVENT_TYPE_DISCONNECT) {
        if (event->data == DELIBERATE) {
            report_end(poll, event->peer, TRANSPORT_CLOSED, "the other side closed the connection");
        } else {
            report_loss(poll, event->peer,
                        "the connection was lost: the other side stopped answering");
        }
        free_slot(poll->endpoint, event->peer);
    } else {
        if (state == SLOT_GREETING) {
            on_hello(poll, event->peer, event->packet);
        } else if (state == SLOT_PROVING || state == SLOT_OPEN) {
            on_sealed(poll, event->peer, event);
        }
        enet_packet_destroy(event->packet);
    }
}

// Times out unfinished handshakes. ENet gives a slot to any connection request and reports nothing
// until it is confirmed. So that a flood cannot keep players out, the timeout is shorter when few
// slots are free.
static void expire_handshakes(Poll *poll, const ENetHost *host) {
    Endpoint *endpoint = poll->endpoint;
    const bool crowded =
        !is_client(endpoint) && endpoint->slots_in_use > endpoint->set.max_peers - SPARE_SLOTS;
    for (ENetPeer *peer = host->peers; peer < host->peers + host->peerCount; peer++) {
        const PeerSlot *slot = peer_slot_of(peer);
        const bool unproven = slot->state == SLOT_CONNECTING;
        const Seconds timeout = is_client(endpoint) ? CONNECT_TIMEOUT
                                : !crowded          ? HANDSHAKE_TIMEOUT
                                : unproven          ? 0.25
                                                    : 1;
        if (slot->state == SLOT_FREE) {
            if (peer->state == ENET_PEER_STATE_ACKNOWLEDGING_CONNECT) {
                claim_slot(endpoint, peer, SLOT_CONNECTING);
            }
        } else if (slot->state != SLOT_OPEN && endpoint->now - slot->since > timeout) {
            Error reason;
            error_set(&reason, "no answer: is a %s running there, and its UDP port open?",
                      noun_of(peer));
            report_loss(poll, peer, reason.text);
            enet_peer_reset(peer);
            free_slot(endpoint, peer);
        }
    }
}

static void close_slow_readers(Poll *poll, const ENetHost *host) {
    Endpoint *endpoint = poll->endpoint;
    const PeerQuotas quotas = endpoint->quotas;
    for (ENetPeer *peer = host->peers; peer < host->peers + host->peerCount; peer++) {
        const int64_t backlog = peer_slot_of(peer)->backlog;
        if (backlog > SMALL_BACKLOG &&
            (backlog > quotas.backlog ||
             usage_of(endpoint, peer->address.host).backlog > quotas.backlog_per_address)) {
            report_end(poll, peer, TRANSPORT_CLOSED, "the other side reads too slowly");
            enet_peer_disconnect_now(peer, DELIBERATE);
            free_slot(endpoint, peer);
        }
    }
}

void endpoint_poll(Endpoint *endpoint, Seconds now, TransportHandler *handle, void *context) {
    Poll poll = {endpoint, handle, .context = context};
    endpoint->now = now;
    host_set_service(&endpoint->set, now, on_event, &poll);
    if (now >= endpoint->next_expiry) {
        endpoint->next_expiry = now + EXPIRY_PERIOD;
        for (int32_t i = 0; i < endpoint->set.hosts.count; i++) {
            expire_handshakes(&poll, endpoint->set.hosts.items[i]);
        }
        if (endpoint->quotas.backlog > 0 && now >= endpoint->next_backlog_check) {
            endpoint->next_backlog_check = now + BACKLOG_PERIOD;
            for (int32_t i = 0; i < endpoint->set.hosts.count; i++) {
                close_slow_readers(&poll, endpoint->set.hosts.items[i]);
            }
        }
        host_set_close_unused(&endpoint->set);
    }
}

Seconds endpoint_max_poll_interval(const Endpoint *endpoint) {
    return endpoint->slots_in_use > 0 ? EXPIRY_PERIOD : 10 * EXPIRY_PERIOD;
}

Seconds endpoint_batch_interval(const Endpoint *endpoint) {
    return endpoint->slots_in_use < 4 ? 0 : endpoint->slots_in_use <= 128 ? 0.0081 : 0.004;
}

bool endpoint_is_closing(const Endpoint *endpoint) {
    for (int32_t i = 0; i < endpoint->set.hosts.count; i++) {
        const ENetHost *host = endpoint->set.hosts.items[i];
        for (size_t peer = 0; peer < host->peerCount; peer++) {
            if (host->peers[peer].state == ENET_PEER_STATE_DISCONNECT_LATER) {
                return true;
            }
        }
    }
    return false;
}

void endpoint_flush(Endpoint *endpoint) {
    host_set_flush(&endpoint->set);
}

int32_t endpoint_sockets(const Endpoint *endpoint, Socket sockets[MAX_ENDPOINT_SOCKETS]) {
    return host_set_sockets(&endpoint->set, sockets, MAX_ENDPOINT_SOCKETS);
}

Socket endpoint_socket(const Endpoint *endpoint) {
    assert(is_client(endpoint));
    return socket_from_enet(endpoint->set.hosts.items[0]->socket);
}

Address endpoint_address(const Endpoint *endpoint) {
    return endpoint->set.address;
}

Traffic endpoint_traffic(const Endpoint *endpoint) {
    return endpoint->set.traffic;
}

void endpoint_set_ticket(Endpoint *endpoint, Token ticket) {
    endpoint->ticket = ticket;
}

void endpoint_set_tunnel(Endpoint *endpoint, Address relay, const TunnelKeys *keys) {
    host_set_set_tunnel(&endpoint->set, relay, keys);
}

void endpoint_on_control(Endpoint *endpoint, ControlDatagramHandler *handle, void *context) {
    endpoint->set.on_control = handle;
    endpoint->set.control_context = context;
}

void endpoint_send_control(Endpoint *endpoint, Address to, const ControlDatagram *datagram) {
    host_set_send_control(&endpoint->set, to, *datagram);
}
