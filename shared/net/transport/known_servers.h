// Key pinning, with trust on first use. A server's key is pinned under its address and under what
// the player typed: {"version": 1, "servers": {"HOST:PORT": "KEY"}}.
#pragma once

#include "shared/net/transport/address.h"
#include "shared/net/transport/identity.h"

typedef struct {
    const char *typed; // "HOST" or "HOST:PORT"; may be empty
    Address address;
    PublicKey key;
    bool accepted; // the player was asked about this key, and agreed
} ServerIdentity;

// Whether the server may be trusted, in which case its key is pinned. If not, the player is to be
// asked, and the error says why. Only an accepted key replaces a pin, and a file that cannot be
// read is left as it is. It waits for the disk; a failure to save is an alert in the log.
bool known_servers_check(const char *path, const ServerIdentity *server, Error *error);
