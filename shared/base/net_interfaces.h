// This machine's IPv4 network interfaces.
#pragma once

#include "shared/base/common.h"

enum { MAX_INTERFACES = 64 };

// Addresses are in network order.
typedef struct {
    uint32_t address, broadcast;
    bool loopback;
    uint32_t mask;
    int32_t index; // the system's number for it
} NetInterface;

// Those that are up. Returns how many.
int32_t net_interfaces_list(NetInterface interfaces[MAX_INTERFACES]);
