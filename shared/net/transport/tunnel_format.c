#include "shared/net/transport/tunnel_format.h"

#include <string.h>

size_t tunnel_wrap(const TokenKey *key, Address player, uint8_t data[MAX_TUNNEL_DATAGRAM],
                   size_t size) {
    assert(size <= MAX_DATAGRAM);
    memcpy(data + size, &player.host, 4);
    data[size + 4] = (uint8_t)(player.port >> 8);
    data[size + 5] = (uint8_t)player.port;
    const Token mac = token_of(key, data, size + 6);
    memcpy(data + size + 6, mac.bytes, sizeof mac.bytes);
    return size + TUNNEL_OVERHEAD;
}

size_t tunnel_unwrap(const TokenKey *key, const uint8_t *data, size_t size, Address *player) {
    if (size <= TUNNEL_OVERHEAD || size > MAX_TUNNEL_DATAGRAM) {
        return 0;
    }
    const size_t inner = size - TUNNEL_OVERHEAD;
    Token mac;
    memcpy(mac.bytes, data + inner + 6, sizeof mac.bytes);
    memcpy(&player->host, data + inner, 4);
    player->port = (uint16_t)(data[inner + 4] << 8 | data[inner + 5]);
    return tokens_equal(mac, token_of(key, data, inner + 6)) ? inner : 0;
}

ControlDatagram tunnel_bind_datagram(const TunnelKeys *keys, Token cookie) {
    ControlDatagram bind = control_datagram_make(CONTROL_DATAGRAM_BIND, cookie, (Token){{0}});
    bind.proof = token_of(&keys->to_relay, &bind, offsetof(ControlDatagram, proof));
    return bind;
}
