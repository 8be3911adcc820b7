// A UDP relay on 127.0.0.1 that emulates a poor link, for any number of clients.
#pragma once

#include "shared/net/transport/address.h"
#include "tests/lab/link_emulator.h"

typedef struct LinkRelay LinkRelay;

// Port 0 takes any that is free.
LinkRelay *link_relay_create(uint16_t port, Address server, LinkQuality quality, uint32_t seed,
                             Error *error);
void link_relay_destroy(LinkRelay *relay);

Address link_relay_address(const LinkRelay *relay);

// Relays until the clock reaches `end` or a signal asks to stop.
void link_relay_run(LinkRelay *relay, Seconds end);
