// This machine's IPv4 network interfaces.
#pragma once

#include "base/common.h"

enum { MAX_INTERFACES = 64 };

// Addresses are in network order.
typedef struct {
    uint32_t address, broadcast;
    bool loopback;
} Interface;

// Those that are up. Returns how many.
int32_t interfaces_list(Interface interfaces[MAX_INTERFACES]);
