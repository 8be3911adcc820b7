// What a connection is for. Each service has a version of its own, so that a new game protocol
// leaves relays and communities working.
#pragma once

#include "shared/base/common.h"

// Raise one with any change to its wire format, and the first with any change to the rules. Tests
// pin the format of each version.
enum { PROTOCOL_VERSION = 4, RELAY_PROTOCOL_VERSION = 1, COMMUNITY_PROTOCOL_VERSION = 1 };

enum { DEFAULT_PORT = 8313, DEFAULT_COMMUNITY_PORT = 8314, DEFAULT_RELAY_PORT = 8315 };

typedef enum { SERVICE_GAME, SERVICE_COMMUNITY, SERVICE_RELAY, SERVICE_COUNT } Service;

typedef uint32_t ServiceSet; // 1 << Service for each

typedef struct {
    char magic[5]; // starts a hello
    uint32_t version;
    uint16_t default_port;
    const char *noun;
} ServiceInfo;

static inline const ServiceInfo *service_info(Service service) {
    static const ServiceInfo INFOS[SERVICE_COUNT] = {
        [SERVICE_GAME] = {"HOOK", PROTOCOL_VERSION, DEFAULT_PORT, "server"},
        [SERVICE_COMMUNITY] = {"HOOC", COMMUNITY_PROTOCOL_VERSION, DEFAULT_COMMUNITY_PORT,
                               "community"},
        [SERVICE_RELAY] = {"HOOR", RELAY_PROTOCOL_VERSION, DEFAULT_RELAY_PORT, "relay"},
    };
    return &INFOS[service];
}
