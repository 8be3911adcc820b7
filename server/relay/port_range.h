// The public ports that a relay gives to servers.
#pragma once

#include "shared/base/options.h"

typedef struct {
    uint16_t first, last;
} PortRange;

#define DEFAULT_RELAY_PORTS ((PortRange){8400, 8499})

// Reads FIRST-LAST, or one port, into a PortRange.
OptionReader option_port_range;
