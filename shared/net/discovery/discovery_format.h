// The format of LAN search requests and replies.
#pragma once

#include "shared/net/discovery/server_info.h"

#include <enet/enet.h>

// A request is padded to the size of the largest reply, which prevents traffic amplification.
enum { DISCOVERY_SIZE = 1200, DISCOVERY_TOKEN = 8 };

typedef struct {
    char magic[9];                  // "HOOKLINE?" or "HOOKLINE!"
    uint8_t version;                // of this format
    uint8_t token[DISCOVERY_TOKEN]; // chosen by the scanner, and echoed in the reply
    char body[DISCOVERY_SIZE - 18]; // padding, or JSON
} DiscoveryDatagram;

enum { DISCOVERY_VERSION = 1, DISCOVERY_HEADER = offsetof(DiscoveryDatagram, body) };

#define LOOPBACK_BROADCAST ENET_HOST_TO_NET_32(0x7FFFFFFFU)

DiscoveryDatagram discovery_request(const uint8_t token[DISCOVERY_TOKEN]);
bool discovery_is_request(const DiscoveryDatagram *datagram, int32_t size);

// Turns a request into its reply in place. Returns the reply's size, or 0 if it does not fit.
int32_t discovery_write_reply(DiscoveryDatagram *request, uint32_t id, Address game,
                              const ServerInfo *info);

// False unless it is a reply to the request with that token. The times are left at zero.
bool discovery_read_reply(const DiscoveryDatagram *reply, int32_t size,
                          const uint8_t token[DISCOVERY_TOKEN], ENetAddress sender,
                          FoundServer *found);
