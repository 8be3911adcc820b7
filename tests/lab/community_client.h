// A connection to a community, or to its relay, over real UDP from a loopback address of its own.
// It has no thread, so one program can hold thousands.
#pragma once

#include "shared/base/memory.h"
#include "shared/net/community/community_message.h"
#include "shared/net/transport/endpoint.h"

typedef struct {
    Identity identity;
    Endpoint *endpoint;
    PeerId peer;
    Service service;
    PublicKey community_key; // once it is connected
    bool is_connected, has_ended;
    bool was_lost;                // by a timeout
    LIST(CommunityMessage) inbox; // the oldest first
    Packet relay_packet;          // the newest, for SERVICE_RELAY
    uint16_t requests;
} CommunityClient;

// Starts to connect from 127.1.0.0 + `source`.
CommunityClient *community_client_create(Address community, Service service,
                                         const Identity *identity, int32_t source);
void community_client_destroy(CommunityClient *client);

void community_client_poll(CommunityClient *client);

// Sends it at once, and returns the number that it gave the request.
uint16_t community_client_send(CommunityClient *client, CommunityMessage request);
