// IPv4 addresses as people write them.
#pragma once

#include "shared/base/error.h"
#include "shared/net/transport/service.h"

typedef struct {
    uint32_t host; // in network order
    uint16_t port;
} Address;

typedef struct {
    char text[24];
} AddressText;

enum { HOST_NAME_SIZE = 256, ADDRESS_TEXT_SIZE = HOST_NAME_SIZE + 8 };

static inline bool addresses_equal(Address a, Address b) {
    return a.host == b.host && a.port == b.port;
}

// Splits "HOST" or "HOST:PORT", without looking anything up.
bool address_split(const char *text, uint16_t default_port, char host[HOST_NAME_SIZE],
                   uint16_t *port, Error *error);

// Takes "HOST" or "HOST:PORT". A name is looked up, which may block.
bool address_resolve(const char *text, uint16_t default_port, Address *address, Error *error);

// For --bind: an address, a name, or empty for all addresses, which is 0.
bool bind_address_resolve(const char *bind, uint32_t *host, Error *error);

// With and without the port.
AddressText address_text(Address address);
AddressText host_text(uint32_t host);

// Takes only numbers, such as "192.0.2.7".
bool host_parse(const char *text, uint32_t *host);

bool host_is_loopback(uint32_t host);
