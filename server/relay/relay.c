#include "server/relay/relay.h"

#include "server/relay/forwarder.h"
#include "server/relay/leases.h"
#include "server/relay/relay_limits.h"
#include "server/relay/relay_peers.h"
#include "shared/base/log.h"
#include "shared/net/transport/password_check.h"

#include <sodium.h>
#include <string.h>

// How long a port stays open without its server's connection. A match outlasts a quick restart of
// the relay, because its tunnel needs no more than the port.
static const Seconds GRACE = 20;
static const Seconds RENEWAL_PERIOD = 600;

struct Relay {
    RelaySetup setup;
    RelayPeers peers;
    PasswordCheck *password_check;
    Forwarder *forwarder;
    Leases leases;
    Seconds started, now, renew_at;
    Seconds close_at[RELAY_MAX_PORTS]; // by the port's place in the range; 0 for never
    RateLimiter warnings;
};

static int64_t date_of(const Relay *relay) {
    return relay->setup.date + (int64_t)(relay->now - relay->started);
}

static Seconds *close_time(Relay *relay, uint16_t port) {
    return &relay->close_at[port - relay->setup.ports.first];
}

// They are derived, so they outlast a restart without being stored, and change with the password.
static TunnelKeys keys_for(const Relay *relay, PublicKey server) {
    TunnelKeys keys;
    crypto_generichash_state state;
    crypto_generichash_init(&state, relay->setup.identity.secret, crypto_sign_SEEDBYTES,
                            sizeof keys);
    crypto_generichash_update(&state, server.bytes, KEY_BYTES);
    crypto_generichash_update(&state, (const uint8_t *)relay->setup.password,
                              strlen(relay->setup.password));
    crypto_generichash_final(&state, (uint8_t *)&keys, sizeof keys);
    return keys;
}

static bool open_port(Relay *relay, uint16_t port, PublicKey server) {
    return forwarder_open(relay->forwarder, port,
                          &(PublicPortSetup){keys_for(relay, server), .rate = relay->setup.rate});
}

Relay *relay_create(const RelaySetup *setup, Seconds now, Error *error) {
    Leases leases = {0};
    if (!leases_load(&leases, setup->lease_file, setup->ports, error)) {
        free(leases.items);
        return NULL;
    }
    leases_remove_expired(&leases, setup->date);
    Relay *relay = NEW(Relay);
    *relay = (Relay){*setup,
                     {.sink = setup->sink},
                     password_check_create(false),
                     forwarder_create(setup->bind),
                     leases,
                     now,
                     .now = now};
    for (int32_t i = 0; i < leases.count; i++) {
        open_port(relay, leases.items[i].port, leases.items[i].server);
        *close_time(relay, leases.items[i].port) = now + GRACE;
    }
    return relay;
}

// A stored lease lasts at least a day past its last use, even if the relay is killed.
static void renew_and_save(Relay *relay) {
    for (int32_t i = 0; i < relay->leases.count; i++) {
        if (relay->leases.items[i].is_in_use) {
            relay->leases.items[i].expires =
                date_of(relay) + RELAY_LEASE_SECONDS + (int64_t)RENEWAL_PERIOD;
        }
    }
    leases_remove_expired(&relay->leases, date_of(relay));
    relay->renew_at = relay->now + RENEWAL_PERIOD;
    Error error;
    if (!leases_save(&relay->leases, relay->setup.lease_file, &error)) {
        log_warning("%s; after a restart, servers may get other ports", error.text);
    }
}

void relay_destroy(Relay *relay) {
    forwarder_destroy(relay->forwarder);
    password_check_destroy(relay->password_check);
    free(relay->leases.items);
    free(relay->peers.list.items);
    free(relay);
}

static uint16_t open_free_port(Relay *relay, PublicKey server) {
    for (int32_t port = relay->setup.ports.first; port <= relay->setup.ports.last; port++) {
        if (!leases_have_port(&relay->leases, (uint16_t)port) &&
            open_port(relay, (uint16_t)port, server)) {
            return (uint16_t)port;
        }
    }
    return 0;
}

static bool lease_port(Relay *relay, const PeerInfo *server, uint16_t *port, Error *error) {
    leases_remove_expired(&relay->leases, date_of(relay));
    Lease *lease = leases_find(&relay->leases, server->key);
    const bool has_moved = lease == NULL || lease->host != server->address.host;
    if (has_moved && !leases_make_room(&relay->leases, server->address.host)) {
        return FAIL(error, "one address can hold only %d ports", RELAY_PORTS_PER_HOST);
    }
    lease = leases_find(&relay->leases, server->key);
    *port = lease != NULL && open_port(relay, lease->port, server->key)
                ? lease->port
                : open_free_port(relay, server->key);
    if (*port == 0) {
        return FAIL(error, "it has no free port: widen its --relay-ports");
    }
    *(lease != NULL ? lease : LIST_ADD(relay->leases)) =
        (Lease){server->key, *port, server->address.host, .is_in_use = true};
    *close_time(relay, *port) = 0;
    renew_and_save(relay);
    return true;
}

static bool check_password(const Relay *relay, const RelayPeer *peer, const RelayMessage *message,
                           PasswordProof *own_proof, Error *error) {
    if (message->kind != RELAY_REGISTER || message->is_community) {
        return FAIL(error, "this is a relay, and not a community");
    }
    const char *password = relay->setup.password;
    const PasswordVerdict verdict =
        password_check(relay->password_check, password, &peer->info, &message->proof, relay->now);
    if (verdict == PASSWORD_WRONG) {
        return FAIL(error,
                    "the password is wrong or missing: give the relay's with --relay-password");
    }
    if (verdict == PASSWORD_RATE_LIMITED) {
        return FAIL(error, "there have been too many wrong passwords: check --relay-password");
    }
    const ChannelBinding own_binding = relay_proof_binding(peer->info.binding);
    return (verdict == PASSWORD_ACCEPTED &&
            password_check_prove(relay->password_check, password, &own_binding, own_proof) ==
                PROOF_READY) ||
           FAIL(error, "the relay is out of memory");
}

DecodeResult relay_handle_event(Relay *relay, const TransportEvent *event) {
    RelayMessage message;
    RelayPeer *peer = relay_peers_handle_event(&relay->peers, event, &message);
    if (peer == NULL) {
        return DECODED_URGENT;
    }
    const AddressText address = host_text(peer->info.address.host);
    RelayMessage answer = {.kind = RELAY_REGISTERED};
    Error error;
    if (!check_password(relay, peer, &message, &answer.proof, &error) ||
        !lease_port(relay, &peer->info, &peer->port, &error)) {
        if (rate_limiter_allow(&relay->warnings, relay->now, 10, 20)) {
            log_warning("refused %s: %s", address.text, error.text);
        }
        relay_peers_refuse(&relay->peers, peer, error.text);
        return DECODED_URGENT;
    }
    relay_peers_register(&relay->peers, peer);
    relay_peers_send(&relay->peers, peer, &answer);
    relay_peers_send(&relay->peers, peer,
                     &(RelayMessage){RELAY_LEASE, .address.port = peer->port,
                                     .keys = keys_for(relay, peer->info.key)});
    log_info("port %d is for the server %s at %s", peer->port, key_fingerprint(peer->info.key).text,
             address.text);
    return DECODED_URGENT;
}

static void on_end(void *context, RelayPeer *peer) {
    Relay *relay = context;
    Lease *lease = leases_find(&relay->leases, peer->info.key);
    if (peer->is_server && lease != NULL &&
        relay_peers_find_server(&relay->peers, peer->info.key) == NULL) {
        log_info("the server on port %d has gone", lease->port);
        lease->is_in_use = false;
        *close_time(relay, lease->port) = relay->now + GRACE;
    }
}

void relay_update(Relay *relay, Seconds now) {
    relay->now = now;
    relay_peers_update(&relay->peers, now, on_end, relay);
    for (int32_t i = 0; i < relay->peers.list.count; i++) {
        RelayPeer *peer = &relay->peers.list.items[i];
        if (peer->is_server && !peer->is_carried &&
            forwarder_status(relay->forwarder, peer->port).is_bound) {
            peer->is_carried = true;
            relay_peers_send(&relay->peers, peer, &(RelayMessage){.kind = RELAY_CARRYING});
        }
    }
    for (int32_t port = relay->setup.ports.first; port <= relay->setup.ports.last; port++) {
        Seconds *close_at = close_time(relay, (uint16_t)port);
        if (*close_at != 0 && now > *close_at) {
            *close_at = 0;
            forwarder_close(relay->forwarder, (uint16_t)port);
        }
    }
    if (relay->leases.count > 0 && now >= relay->renew_at) {
        renew_and_save(relay);
    }
}
