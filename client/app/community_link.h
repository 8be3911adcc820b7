// How a community session's events and packets travel: over the network, or in a test in memory.
#pragma once

#include "shared/net/transport/endpoint.h"

typedef struct {
    void *(*open)(void *context, const char *address, const Identity *identity);
    // These take what `open` has returned, and do as in reconnecting_link.h.
    void (*close)(void *link);
    void (*poll)(void *link, Seconds now, TransportHandler *handle, void *context);
    void (*retry_now)(void *link);
    PacketSink (*sink)(void *link);
    void *context;
} CommunityLinkType;

extern const CommunityLinkType NETWORK_COMMUNITY_LINK;
