// The players that use one of a relay's ports. An entry keeps its index until it has been silent
// for much longer than a connection outlasts.
#pragma once

#include "shared/base/memory.h"
#include "shared/base/rate_limiter.h"
#include "shared/net/transport/address.h"

enum { ADDRESS_TABLE_SIZE = 1536, ADDRESS_TABLE_PER_HOST = 512, NO_ADDRESS_ENTRY = -1 };

typedef struct {
    Address address;
    Seconds heard_at;
    uint32_t local;    // for a relay: its own address that the player sends to
    RateLimiter bytes; // likewise: from the player
} AddressEntry;

// A zeroed one is empty. Release it with free(table.items).
typedef LIST(AddressEntry) AddressTable;

int32_t address_table_find(const AddressTable *table, Address address, Seconds now);

// Finds it, or else adds it. NO_ADDRESS_ENTRY if the table is full, or has too many of that host.
int32_t address_table_put(AddressTable *table, Address address, Seconds now);
