#include "shared/net/protocol/message_link.h"

#include "shared/base/memory.h"

struct MessageLink {
    NetThread *net;
};

static DecodeResult decode(const TransportEvent *event, void *item) {
    return message_from_event(event, item);
}

static const Decoder DECODER = {sizeof(ReceivedMessage), decode};

static MessageLink *wrap(NetThread *net) {
    MessageLink *link = NEW(MessageLink);
    link->net = net;
    return link;
}

MessageLink *message_link_listen(const char *bind, uint16_t port, const Identity *identity,
                                 Error *error) {
    NetThread *net = net_thread_listen(bind, port, MAX_SERVER_PEERS, identity, DECODER, error);
    return net != NULL ? wrap(net) : NULL;
}

MessageLink *message_link_connect(const char *server, const Identity *identity) {
    const Dial dial = dial_make(server, SERVICE_GAME, identity);
    return wrap(net_thread_connect(&dial, DECODER));
}

MessageLink *message_link_connect_listed(const char *community, PublicKey community_key,
                                         PublicKey server_key, const Identity *identity) {
    Dial dial = dial_make(community, SERVICE_COMMUNITY, identity);
    dial.community_key = community_key;
    dial.server_key = server_key;
    return wrap(net_thread_connect(&dial, DECODER));
}

void message_link_destroy(MessageLink *link) {
    net_thread_destroy(link->net);
    free(link);
}

void message_link_receive(MessageLink *link, MessageHandler *handle, void *context) {
    int32_t count = 0;
    const ReceivedMessage *received = net_thread_receive(link->net, &count);
    for (int32_t i = 0; i < count; i++) {
        handle(context, &received[i]);
    }
}

void message_link_set_next_tick(MessageLink *link, Seconds next_tick) {
    net_thread_set_next_tick(link->net, next_tick);
}

void message_link_wait(MessageLink *link, Seconds deadline) {
    net_thread_wait(link->net, deadline);
}

void message_link_wake(MessageLink *link) {
    net_thread_wake(link->net);
}

PacketSink message_link_sink(MessageLink *link) {
    return net_thread_sink(link->net);
}

void message_link_flush(MessageLink *link) {
    net_thread_flush(link->net);
}

Address message_link_address(const MessageLink *link) {
    return net_thread_address(link->net);
}

NetThread *message_link_net_thread(const MessageLink *link) {
    return link->net;
}
