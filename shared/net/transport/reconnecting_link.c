#include "shared/net/transport/reconnecting_link.h"

#include "shared/base/hash.h"
#include "shared/base/memory.h"
#include "shared/base/text.h"

static const Seconds SHORTEST_PAUSE = 0.5;
static const Seconds STABLE_AFTER = 20; // a connection that lasts this long resets the back-off

// An event with what it points to.
typedef struct {
    TransportEvent event;
    union {
        PeerInfo peer_info;
        Packet packet;
        char reason[512];
    };
} StoredEvent;

struct ReconnectingLink {
    Dial dial;
    NetThread *net; // NULL during a pause
    PeerId peer;    // 0 until it has connected
    Seconds dialled_at, dial_at, pause, longest_pause;
    Random random;
};

static DecodeResult store_event(const TransportEvent *event, void *item) {
    StoredEvent *stored = item;
    stored->event = *event;
    if (event->kind == TRANSPORT_CONNECTED) {
        stored->peer_info = *event->peer_info;
    } else if (event->kind == TRANSPORT_PACKET) {
        stored->packet = *event->packet;
    } else {
        text_copy(stored->reason, sizeof stored->reason, event->reason);
    }
    return DECODED_URGENT;
}

static TransportEvent restore_event(const StoredEvent *stored) {
    TransportEvent event = stored->event;
    if (event.kind == TRANSPORT_CONNECTED) {
        event.peer_info = &stored->peer_info;
    } else if (event.kind == TRANSPORT_PACKET) {
        event.packet = &stored->packet;
    } else {
        event.reason = stored->reason;
    }
    return event;
}

ReconnectingLink *reconnecting_link_create(const Dial *dial, Seconds longest_pause) {
    ReconnectingLink *link = NEW(ReconnectingLink);
    *link = (ReconnectingLink){*dial, .longest_pause = longest_pause};
    secure_random_bytes((uint8_t *)&link->random.seed, sizeof link->random.seed);
    return link;
}

void reconnecting_link_destroy(ReconnectingLink *link) {
    if (link != NULL && link->net != NULL) {
        net_thread_destroy(link->net);
    }
    free(link);
}

// The pause is partly random, so that those who were cut off together do not return together.
static void begin_pause(ReconnectingLink *link, Seconds now) {
    const bool was_stable = link->peer != 0 && now - link->dialled_at > STABLE_AFTER;
    link->pause = CLAMP(was_stable ? 0 : 2 * link->pause, SHORTEST_PAUSE, link->longest_pause);
    link->dial_at = now + link->pause * random_int(&link->random, 50, 100) / 100;
    net_thread_destroy(link->net);
    link->net = NULL;
    link->peer = 0;
}

void reconnecting_link_poll(ReconnectingLink *link, Seconds now, TransportHandler *handle,
                            void *context) {
    if (link->net == NULL && now >= link->dial_at) {
        link->net = net_thread_connect(&link->dial, (Decoder){sizeof(StoredEvent), store_event});
        link->dialled_at = now;
    }
    int32_t count = 0;
    const StoredEvent *stored = link->net != NULL ? net_thread_receive(link->net, &count) : NULL;
    for (int32_t i = 0; i < count; i++) {
        const TransportEvent event = restore_event(&stored[i]);
        link->peer = event.kind == TRANSPORT_CONNECTED ? event.peer : link->peer;
        const DecodeResult result = handle(context, &event);
        const bool has_ended = event.kind == TRANSPORT_CLOSED || event.kind == TRANSPORT_LOST;
        if (!has_ended && result == DECODED_MALFORMED) {
            handle(context, &(TransportEvent){TRANSPORT_CLOSED, event.peer, now,
                                              .reason = "the other side sent a malformed message"});
        }
        if (has_ended || result == DECODED_MALFORMED || result == DECODED_FINAL) {
            begin_pause(link, now);
            return;
        }
    }
}

void reconnecting_link_retry_now(ReconnectingLink *link) {
    link->dial_at = 0;
}

static void send_packet(void *context, PeerId unused, const Packet *packet) {
    (void)unused;
    const ReconnectingLink *link = context;
    if (link->peer != 0) {
        const PacketSink sink = net_thread_sink(link->net);
        sink.send(sink.context, link->peer, packet);
        net_thread_flush(link->net);
    }
}

PacketSink reconnecting_link_sink(ReconnectingLink *link) {
    return (PacketSink){send_packet, link};
}
