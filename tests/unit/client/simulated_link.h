// A game's link to a TestCommunity, which a test can cut and listen to.
#pragma once

#include "client/app/community_link.h"
#include "tests/support/community_fixture.h"

#include <string.h>

// Set `community` and zero the rest. It must not move.
typedef struct {
    TestCommunity *community;
    bool is_cut;
    bool is_stalled;     // nothing arrives
    bool cuts_after_put; // the community stores the next settings, and its answer is lost

    CommunityLinkType type;
    Identity identity;
    TestConnection *connection; // NULL if there is none
    int32_t opened;             // how often
    LIST(uint8_t) sent;
} SimulatedLink;

static inline void *simulated_link_open(void *context, const char *address,
                                        const Identity *identity) {
    (void)address;
    SimulatedLink *link = context;
    link->identity = *identity;
    link->opened++;
    return link;
}

static inline void simulated_link_close(void *context) {
    SimulatedLink *link = context;
    if (link->connection != NULL) {
        test_connection_close(link->connection);
    }
    link->connection = NULL;
}

static inline void simulated_link_poll(void *self, Seconds now, TransportHandler *handle,
                                       void *context) {
    SimulatedLink *link = self;
    if (link->is_cut) {
        simulated_link_close(link);
        handle(context, &(TransportEvent){TRANSPORT_LOST, .at = now, .reason = "no answer"});
        return;
    }
    if (link->is_stalled) {
        return;
    }
    if (link->connection == NULL) {
        link->connection = test_community_connect(link->community, &link->identity, 1);
    }
    test_connection_poll(link->connection, handle, context);
    link->connection = link->connection->has_reported_end ? NULL : link->connection;
}

static inline void simulated_link_retry(void *link) {
    (void)link;
}

static inline void simulated_link_send(void *context, PeerId peer, const Packet *packet) {
    SimulatedLink *link = context;
    for (int32_t i = 0; i < packet->size; i++) {
        *LIST_ADD(link->sent) = packet->data[i];
    }
    if (link->connection != NULL && !link->is_cut) {
        const PacketSink sink = test_connection_sink(link->connection);
        sink.send(sink.context, peer, packet);
    }
    CommunityMessage message;
    require(community_message_decode(packet->data, packet->size, &message));
    if (link->cuts_after_put && message.kind == COMMUNITY_PUT_SETTINGS) {
        link->cuts_after_put = false;
        link->is_cut = true;
    }
}

static inline PacketSink simulated_link_sink(void *link) {
    return (PacketSink){simulated_link_send, link};
}

static inline const CommunityLinkType *simulated_link_type(SimulatedLink *link) {
    link->type =
        (CommunityLinkType){simulated_link_open,  simulated_link_close, simulated_link_poll,
                            simulated_link_retry, simulated_link_sink,  link};
    return &link->type;
}

static inline bool simulated_link_has_sent(const SimulatedLink *link, const void *bytes,
                                           size_t size) {
    return link->sent.count > 0 &&
           memmem(link->sent.items, (size_t)link->sent.count, bytes, size) != NULL;
}
