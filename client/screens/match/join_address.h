// Where others on the LAN reach the player's own server.
#pragma once

#include "shared/base/limits.h"

#include <stdint.h>

typedef struct {
    char text[CHAT_SIZE];
} JoinAddress;

// This computer's addresses with that port, separated by commas. Empty without a network.
JoinAddress join_address_of(uint16_t port);
