#include "server/relay/public_port.h"

#include "server/relay/relay_limits.h"
#include "shared/net/transport/identity.h"

#include <string.h>

static const Seconds COOKIE_PERIOD = 30; // one is good in its own period and the next

PublicPort public_port_make(const PublicPortSetup *setup) {
    PublicPort port = {.setup = *setup};
    secure_random_bytes(port.cookie_key.bytes, sizeof port.cookie_key.bytes);
    return port;
}

// It is too short to be the MAC of a datagram in the tunnel.
Token public_port_ticket(const TunnelKeys *keys, uint32_t host) {
    return token_of(&keys->to_server, &host, sizeof host);
}

static Address sender_of(const RelayedDatagram *datagram) {
    return (Address){datagram->origin.sender, datagram->origin.sender_port};
}

static Token cookie_for(const PublicPort *port, Address address, Seconds at) {
    const int64_t facts[] = {address.host, address.port, (int64_t)(at / COOKIE_PERIOD)};
    return token_of(&port->cookie_key, facts, sizeof facts);
}

static bool is_cookie_good(const PublicPort *port, Token cookie, Address address, Seconds now) {
    return tokens_equal(cookie, cookie_for(port, address, now)) ||
           tokens_equal(cookie, cookie_for(port, address, now - COOKIE_PERIOD));
}

static bool challenge(const PublicPort *port, RelayedDatagram *datagram, Seconds now) {
    const ControlDatagram answer = control_datagram_make(
        CONTROL_DATAGRAM_CHALLENGE, cookie_for(port, sender_of(datagram), now), (Token){{0}});
    if (datagram->size < sizeof answer) {
        return false;
    }
    memcpy(datagram->data, &answer, sizeof answer);
    datagram->size = sizeof answer;
    return true;
}

static bool on_bind(PublicPort *port, RelayedDatagram *datagram, const ControlDatagram *bind,
                    Seconds now) {
    if (!tokens_equal(bind->proof, tunnel_bind_datagram(&port->setup.keys, bind->token).proof)) {
        return false;
    }
    if (!is_cookie_good(port, bind->token, sender_of(datagram), now)) {
        return challenge(port, datagram, now);
    }
    port->server = (AddressEntry){sender_of(datagram), now, .local = datagram->origin.local};
    return false;
}

static void on_response(PublicPort *port, ConnectLimiter *joins, const RelayedDatagram *datagram,
                        const ControlDatagram *response, Seconds now) {
    const Address player = sender_of(datagram);
    if (is_cookie_good(port, response->token, player, now) &&
        (!port->setup.needs_ticket ||
         tokens_equal(response->proof, public_port_ticket(&port->setup.keys, player.host))) &&
        address_table_find(&port->players, player, now) == NO_ADDRESS_ENTRY &&
        connect_limiter_allow(joins, player.host, now)) {
        const int32_t index = address_table_put(&port->players, player, now);
        if (index != NO_ADDRESS_ENTRY) {
            port->players.items[index].local = datagram->origin.local;
        }
    }
}

// A second's worth may come at once.
static bool allow_bytes(RateLimiter *limiter, int32_t rate, size_t size, Seconds now) {
    return rate_limiter_take(limiter, (int32_t)size, now, 0.001 / rate, 1000 * rate);
}

static bool send_to(PublicPort *port, const AddressEntry *to, RelayedDatagram *datagram,
                    Seconds now) {
    datagram->origin = (DatagramOrigin){to->address.host, to->address.port, .local = to->local};
    return allow_bytes(&port->bytes, port->setup.rate, datagram->size, now);
}

static bool from_server(PublicPort *port, RelayedDatagram *datagram, Seconds now) {
    Address player;
    datagram->size =
        tunnel_unwrap(&port->setup.keys.to_relay, datagram->data, datagram->size, &player);
    const int32_t index =
        datagram->size > 0 ? address_table_find(&port->players, player, now) : NO_ADDRESS_ENTRY;
    return index != NO_ADDRESS_ENTRY && send_to(port, &port->players.items[index], datagram, now);
}

static bool from_player(PublicPort *port, AddressEntry *player, RelayedDatagram *datagram,
                        Seconds now) {
    player->heard_at = port->player_heard_at = now;
    if (port->server.address.port == 0 || datagram->size > MAX_DATAGRAM ||
        !allow_bytes(&player->bytes, RELAY_PLAYER_RATE, datagram->size + TUNNEL_OVERHEAD, now)) {
        return false;
    }
    datagram->size =
        tunnel_wrap(&port->setup.keys.to_server, player->address, datagram->data, datagram->size);
    return send_to(port, &port->server, datagram, now);
}

bool public_port_forward(PublicPort *port, ConnectLimiter *joins, RelayedDatagram *datagram,
                         Seconds now) {
    ControlDatagram control;
    if (control_datagram_read(datagram->data, datagram->size, &control)) {
        if (control.kind == CONTROL_DATAGRAM_RESPONSE) {
            on_response(port, joins, datagram, &control, now);
        }
        return control.kind == CONTROL_DATAGRAM_BIND && on_bind(port, datagram, &control, now);
    }
    if (port->server.address.port != 0 &&
        addresses_equal(sender_of(datagram), port->server.address)) {
        return from_server(port, datagram, now);
    }
    const int32_t index = address_table_find(&port->players, sender_of(datagram), now);
    return index != NO_ADDRESS_ENTRY ? from_player(port, &port->players.items[index], datagram, now)
                                     : challenge(port, datagram, now);
}
