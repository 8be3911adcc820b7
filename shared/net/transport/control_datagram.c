#include "shared/net/transport/control_datagram.h"

#include <sodium.h>
#include <string.h>

_Static_assert(sizeof(ControlDatagram) == 21, "it has no padding");
_Static_assert(sizeof(Token) == crypto_shorthash_BYTES &&
                   sizeof(TokenKey) == crypto_shorthash_KEYBYTES,
               "a token is one hash");

ControlDatagram control_datagram_make(ControlDatagramKind kind, Token token, Token proof) {
    return (ControlDatagram){{0xFF, 0xFF, 0xFF, 0xFF}, (uint8_t)kind, token, proof};
}

bool control_datagram_read(const uint8_t *data, size_t size, ControlDatagram *datagram) {
    if (size != sizeof *datagram || memcmp(data, "\xFF\xFF\xFF\xFF", 4) != 0) {
        return false;
    }
    memcpy(datagram, data, size);
    return true;
}

Token token_of(const TokenKey *key, const void *data, size_t size) {
    Token token;
    crypto_shorthash(token.bytes, data, size, key->bytes);
    return token;
}

bool tokens_equal(Token a, Token b) {
    return sodium_memcmp(a.bytes, b.bytes, sizeof a.bytes) == 0;
}
