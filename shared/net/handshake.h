// The first packet that each side sends. Its start never changes, so that builds with different
// protocols can always tell each other so:
//
//   "HOOK", the protocol as 2 bytes (low first), the build's version as 16 bytes of padded text
//
// What follows belongs to the protocol. It is the place for a key exchange, and empty in this one.
#pragma once

#include "net/message.h"

// Rises with any change to the wire or to the rules; a test pins what it stands for.
enum { PROTOCOL_VERSION = 1 };

void handshake_write(uint16_t protocol, Packet *packet);

// Whether the other side, "the server" or "the client", speaks our protocol.
bool handshake_check(const uint8_t *data, int32_t size, const char *other_side, Error *error);
