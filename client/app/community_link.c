#include "client/app/community_link.h"

#include "shared/net/transport/reconnecting_link.h"

static const Seconds LONGEST_PAUSE = 15;

static void *open_link(void *unused, const char *address, const Identity *identity) {
    (void)unused;
    const Dial dial = dial_make(address, SERVICE_COMMUNITY, identity);
    return reconnecting_link_create(&dial, LONGEST_PAUSE);
}

static void close_link(void *link) {
    reconnecting_link_destroy(link);
}

static void poll_link(void *link, Seconds now, TransportHandler *handle, void *context) {
    reconnecting_link_poll(link, now, handle, context);
}

static void retry_now(void *link) {
    reconnecting_link_retry_now(link);
}

static PacketSink sink_of(void *link) {
    return reconnecting_link_sink(link);
}

const CommunityLinkType NETWORK_COMMUNITY_LINK = {open_link, close_link, poll_link,
                                                  retry_now, sink_of,    NULL};
