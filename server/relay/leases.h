// Which server has which of a relay's ports. The list is kept in a file, so a server's address
// stays the same when either of them restarts.
#pragma once

#include "server/relay/port_range.h"
#include "shared/base/memory.h"
#include "shared/net/transport/identity.h"

typedef struct {
    PublicKey server;
    uint16_t port;
    uint32_t host;   // where the server was last
    int64_t expires; // in Unix time
    bool is_in_use;  // not stored
} Lease;

// A zeroed one is empty. Release it with free(leases.items).
typedef LIST(Lease) Leases;

// A missing file is an empty list. Leases outside the range are left out.
bool leases_load(Leases *leases, const char *path, PortRange ports, Error *error);
bool leases_save(const Leases *leases, const char *path, Error *error);

Lease *leases_find(const Leases *leases, PublicKey server);
bool leases_have_port(const Leases *leases, uint16_t port);
void leases_remove(Leases *leases, Lease *lease);
void leases_remove_expired(Leases *leases, int64_t date);

// Sees that the host holds fewer than its share, by ending the oldest of its leases that are not in
// use. False if it cannot.
bool leases_make_room(Leases *leases, uint32_t host);
