// The sockets of a relay's public ports, on a thread that does nothing but forward.
#pragma once

#include "server/relay/public_port.h"

typedef struct Forwarder Forwarder;

// `bind` is an address of this machine, or 0 for all.
Forwarder *forwarder_create(uint32_t bind);
void forwarder_destroy(Forwarder *forwarder);

// False if another program has that port. One that is open with the same keys keeps its players.
bool forwarder_open(Forwarder *forwarder, uint16_t number, const PublicPortSetup *setup);
void forwarder_close(Forwarder *forwarder, uint16_t number);

typedef struct {
    bool is_bound;           // the server's tunnel has reached it
    Seconds player_heard_at; // by clock_now, or 0
} PortStatus;

PortStatus forwarder_status(Forwarder *forwarder, uint16_t number);
