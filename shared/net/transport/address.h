// IPv4 addresses as people write them.
#pragma once

#include "shared/base/error.h"

typedef struct {
    uint32_t host; // in network order
    uint16_t port;
} Address;

typedef struct {
    char text[24];
} AddressText;

enum { HOST_NAME_SIZE = 256, DEFAULT_PORT = 8313 };

// Splits "HOST" or "HOST:PORT", without looking anything up.
bool address_split(const char *text, char host[HOST_NAME_SIZE], uint16_t *port, Error *error);

// Takes "HOST" or "HOST:PORT". A name is looked up, which may block.
bool address_resolve(const char *text, Address *address, Error *error);

// With and without the port.
AddressText address_text(Address address);
AddressText host_text(uint32_t host);

bool host_is_loopback(uint32_t host);
