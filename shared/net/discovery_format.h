// What beacons and scanners share.
#pragma once

#include "net/discovery.h"

#include <enet/enet.h>

// A request is padded to the size of the largest reply, so that a forged one gains nothing.
enum { DISCOVERY_SIZE = 1200, DISCOVERY_TOKEN = 8 };

typedef struct {
    char magic[9];                  // "HOOKLINE?" or "HOOKLINE!"
    uint8_t version;                // of this format
    uint8_t token[DISCOVERY_TOKEN]; // the scanner's own, sent back as it came
    char body[DISCOVERY_SIZE - 18]; // padding, or JSON
} DiscoveryDatagram;

enum { DISCOVERY_VERSION = 1, DISCOVERY_HEADER = offsetof(DiscoveryDatagram, body) };

#define DISCOVERY_REQUEST "HOOKLINE?"
#define DISCOVERY_REPLY "HOOKLINE!"
#define LOOPBACK_BROADCAST ENET_HOST_TO_NET_32(0x7FFFFFFFU)
