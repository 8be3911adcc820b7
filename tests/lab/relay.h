// A UDP relay on 127.0.0.1 that emulates a poor link, for any number of clients.
#pragma once

#include "shared/net/transport/address.h"
#include "tests/lab/link_emulator.h"

typedef struct Relay Relay;

// Port 0 takes any that is free.
Relay *relay_create(uint16_t port, Address server, LinkQuality quality, uint32_t seed,
                    Error *error);
void relay_destroy(Relay *relay);

Address relay_address(const Relay *relay);

// Relays until the clock reaches `end` or a signal asks to stop.
void relay_run(Relay *relay, Seconds end);
