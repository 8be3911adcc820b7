#include "shared/net/transport/relay_client.h"

#include "shared/base/limits.h"
#include "shared/base/log.h"
#include "shared/base/memory.h"
#include "shared/base/rate_limiter.h"
#include "shared/base/text.h"
#include "shared/net/transport/reconnecting_link.h"
#include "shared/net/transport/relay_message.h"

#include <math.h>

enum { PUNCH_BURST = 256, PUNCH_COPIES = 2 };

static const Seconds PUNCH_PERIOD = 0.05;
static const Seconds LONGEST_PAUSE = 3;
static const Seconds ANNOUNCE_PERIOD = 10; // routers forget an unanswered mapping after 30 s
static const Seconds TUNNEL_TIMEOUT = 5;
static const Seconds OWN_RELAY_TIMEOUT = 2.5; // short, since play does not need this connection

typedef enum { DIALLING, PROVING, WAITING, REGISTERED, REPLACED } State;

struct RelayClient {
    char name[HOST_NAME_SIZE + 32]; // for the log
    char password[TITLE_SIZE];
    bool is_community;
    PublicKey community_key;
    NetThread *server;
    ReconnectingLink *link;
    PasswordProver *prover;
    State state;
    PeerInfo relay;
    Address tunnel; // zero if there is none
    Token token;
    Seconds now, announce_at, announce_pause, tunnel_deadline;
    RateLimiter punches;
    Error last_warning;
};

RelayClient *relay_client_create(const RelayClientSetup *setup) {
    RelayClient *client = NEW(RelayClient);
    *client = (RelayClient){.is_community = setup->password == NULL,
                            .community_key = setup->community_key,
                            .server = setup->server,
                            .tunnel_deadline = HUGE_VAL};
    text_append(client->name, sizeof client->name, "the %srelay at %s",
                client->is_community ? "community's " : "", setup->address);
    Dial dial = dial_make(setup->address, SERVICE_RELAY, &setup->identity);
    if (!client->is_community) {
        text_copy(client->password, sizeof client->password, setup->password);
        client->prover = password_prover_create(true);
        dial.timeout = OWN_RELAY_TIMEOUT;
    }
    client->link = reconnecting_link_create(&dial, LONGEST_PAUSE);
    return client;
}

void relay_client_close_tunnel(RelayClient *client) {
    if (client->tunnel.port != 0) {
        net_thread_set_tunnel(client->server, client->tunnel, NULL);
        client->tunnel = (Address){0};
    }
}

void relay_client_destroy(RelayClient *client) {
    if (client != NULL) {
        reconnecting_link_destroy(client->link);
        if (client->prover != NULL) {
            password_prover_destroy(client->prover);
        }
        free(client);
    }
}

// The same failure is not logged for each attempt.
static void warn(RelayClient *client, const char *what, const char *cause) {
    Error warning;
    error_set(&warning, "%s %s: %s", client->name, what, cause);
    if (!text_equal(warning.text, client->last_warning.text)) {
        log_warning("%s", warning.text);
        client->last_warning = warning;
    }
}

// A relay's own tunnel stays, since play goes on through it if the relay is back in time.
static DecodeResult end_connection(RelayClient *client, const char *what, const char *cause) {
    warn(client, what, cause);
    client->state = DIALLING;
    client->tunnel_deadline = HUGE_VAL;
    if (client->is_community) {
        relay_client_close_tunnel(client);
    }
    return DECODED_FINAL;
}

static void register_when_ready(RelayClient *client) {
    RelayMessage message = {RELAY_REGISTER, .is_community = client->is_community};
    if (client->password[0] == '\0' ||
        password_prove(client->prover, client->password, &client->relay.binding, &message.proof) !=
            PROOF_PENDING) {
        relay_message_send(reconnecting_link_sink(client->link), 0, &message);
        client->state = WAITING;
    }
}

// The server believes the relay about players' addresses, so the relay must prove itself too.
static bool is_genuine(const RelayClient *client, const RelayMessage *message) {
    const ChannelBinding binding = relay_proof_binding(client->relay.binding);
    PasswordProof expected;
    return client->is_community ||
           (password_prove(client->prover, client->password, &binding, &expected) == PROOF_READY &&
            secrets_equal(&expected, &message->proof, sizeof expected));
}

static void open_tunnel(RelayClient *client, const RelayMessage *lease) {
    const Address address = {client->relay.address.host, lease->address.port};
    if (!addresses_equal(address, client->tunnel)) {
        relay_client_close_tunnel(client);
    }
    client->tunnel = address;
    client->tunnel_deadline = client->now + TUNNEL_TIMEOUT;
    net_thread_set_tunnel(client->server, address, &lease->keys);
}

static void punch(RelayClient *client, Address player) {
    const ControlDatagram datagram =
        control_datagram_make(CONTROL_DATAGRAM_PUNCH, (Token){{0}}, (Token){{0}});
    if (client->is_community &&
        rate_limiter_allow(&client->punches, client->now, PUNCH_PERIOD, PUNCH_BURST)) {
        for (int32_t i = 0; i < PUNCH_COPIES; i++) {
            net_thread_send_control(client->server, player, &datagram);
        }
    }
}

static DecodeResult on_message(RelayClient *client, const RelayMessage *message) {
    if (message->kind == RELAY_REFUSED) {
        end_connection(client, "has refused this server", message->reason);
        client->state = message->is_final ? REPLACED : DIALLING;
        return DECODED_FINAL;
    }
    if (message->kind == RELAY_REGISTERED && client->state == WAITING) {
        if (!is_genuine(client, message)) {
            return end_connection(client, "is not trusted", "it does not know the password");
        }
        client->state = REGISTERED;
        client->token = message->token;
        client->announce_at = client->announce_pause = 0;
    } else if (client->state != REGISTERED) {
        return DECODED_MALFORMED;
    } else if (message->kind == RELAY_LEASE) {
        open_tunnel(client, message);
    } else if (message->kind == RELAY_CARRYING && client->tunnel_deadline != HUGE_VAL) {
        client->tunnel_deadline = HUGE_VAL;
        client->last_warning.text[0] = '\0';
        log_info("relayed at %s", address_text(client->tunnel).text);
    } else if (message->kind == RELAY_RELEASE) {
        relay_client_close_tunnel(client);
    } else if (message->kind == RELAY_PUNCH) {
        punch(client, message->address);
    }
    return DECODED_URGENT;
}

static DecodeResult on_event(void *context, const TransportEvent *event) {
    RelayClient *client = context;
    RelayMessage message;
    if (event->kind == TRANSPORT_PACKET) {
        return relay_message_decode(event->packet, &message) ? on_message(client, &message)
                                                             : DECODED_MALFORMED;
    }
    if (event->kind != TRANSPORT_CONNECTED) {
        return end_connection(client, "is not reached", event->reason);
    }
    if (client->is_community && !keys_equal(event->peer_info->key, client->community_key)) {
        return end_connection(client, "is not trusted", "its key has changed");
    }
    client->relay = *event->peer_info;
    client->state = PROVING;
    return DECODED_URGENT;
}

// Often at first, in case one is lost.
static void announce(RelayClient *client) {
    const ControlDatagram datagram =
        control_datagram_make(CONTROL_DATAGRAM_ANNOUNCE, client->token, (Token){{0}});
    net_thread_send_control(client->server, client->relay.address, &datagram);
    client->announce_pause = CLAMP(3 * client->announce_pause, 0.3, ANNOUNCE_PERIOD);
    client->announce_at = client->now + client->announce_pause;
}

void relay_client_update(RelayClient *client, Seconds now) {
    client->now = now;
    if (client->state == REPLACED) {
        relay_client_close_tunnel(client);
        return;
    }
    reconnecting_link_poll(client->link, now, on_event, client);
    if (client->state == PROVING) {
        register_when_ready(client);
    }
    if (client->state == REGISTERED && client->is_community && now >= client->announce_at) {
        announce(client);
    }
    if (client->tunnel.port != 0 && now > client->tunnel_deadline) {
        warn(client, "does not answer on the port that it gave",
             "open its --relay-ports for UDP in its firewall");
    }
}

bool relay_client_is_registered(const RelayClient *client) {
    return client->state == REGISTERED;
}

bool relay_client_has_tunnel(const RelayClient *client) {
    return client->tunnel.port != 0;
}
