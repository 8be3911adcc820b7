// What a relay holds its users to.
#pragma once

enum {
    RELAY_MAX_PORTS = 800,        // in its range, as each takes a file descriptor
    RELAY_PORTS_PER_HOST = 8,     // for the servers at one address, or at one player's request
    RELAY_VISITORS_PER_HOST = 64, // connections that have not registered a server
    RELAY_PEERS_PER_HOST = 128,   // of any kind, on a relay that stands alone
    RELAY_BACKLOG = 16 << 10,     // unacknowledged bytes to one of them
    RELAY_LEASE_SECONDS = 24 * 60 * 60,
    RELAY_DEFAULT_RATE = 10000, // kB a second for each server, both ways together
    RELAY_PLAYER_RATE = 64,     // likewise, from one player
};
