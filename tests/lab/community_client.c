#include "tests/lab/community_client.h"

#include "shared/base/clock.h"
#include "shared/base/log.h"

#include <enet/enet.h>

CommunityClient *community_client_create(Address community, Service service,
                                         const Identity *identity, int32_t source) {
    Error error;
    Endpoint *endpoint =
        endpoint_open_client(ENET_HOST_TO_NET_32(0x7F010000U + (uint32_t)source), identity, &error);
    if (endpoint == NULL) {
        log_error("%s", error.text);
        abort();
    }
    CommunityClient *client = NEW(CommunityClient);
    *client = (CommunityClient){*identity, endpoint,
                                endpoint_dial(endpoint, community, service, clock_now()),
                                .service = service};
    return client;
}

void community_client_destroy(CommunityClient *client) {
    endpoint_destroy(client->endpoint);
    free(client->inbox.items);
    free(client);
}

static DecodeResult on_event(void *context, const TransportEvent *event) {
    CommunityClient *client = context;
    if (event->kind == TRANSPORT_CONNECTED) {
        client->is_connected = true;
        client->community_key = event->peer_info->key;
    } else if (event->kind != TRANSPORT_PACKET) {
        client->has_ended = true;
        client->was_lost = event->kind == TRANSPORT_LOST;
    } else if (client->service == SERVICE_RELAY) {
        client->relay_packet = *event->packet;
    } else {
        const DecodeResult result = community_message_from_event(event, LIST_ADD(client->inbox));
        client->has_ended = result == DECODED_FINAL;
        return result;
    }
    return DECODED_URGENT;
}

void community_client_poll(CommunityClient *client) {
    endpoint_poll(client->endpoint, clock_now(), on_event, client);
}

uint16_t community_client_send(CommunityClient *client, CommunityMessage request) {
    request.request = ++client->requests;
    community_message_send(endpoint_sink(client->endpoint), client->peer, &request);
    endpoint_flush(client->endpoint);
    return request.request;
}
