#include "shared/net/protocol/message_link.h"

#include "shared/base/clock.h"
#include "shared/base/text.h"
#include "shared/base/thread.h"

#include <string.h>

// If the game thread stalls, loose messages past this many are dropped, as a network might.
enum { MOST_QUEUED = 8192 };

static const Seconds LINGER = 0.3;       // for goodbyes to get through
static const Seconds LAST_CALL = 0.0012; // before a tick; well within the margin that clients keep

typedef struct {
    PeerId peer;
    Delivery delivery;
    int32_t size; // of the bytes that follow
} Postmark;

typedef LIST(ReceivedMessage) Arrivals;
typedef LIST(uint8_t) Mail;

struct MessageLink {
    Endpoint *endpoint; // the network thread's alone, once it runs
    char server[HOST_NAME_SIZE + 8];
    Identity identity;
    Address address;
    Thread *thread;
    Wakeup *network_wakeup, *game_wakeup;

    Mutex *lock; // guards this group
    Arrivals arrived;
    Mail posted;
    Seconds beat;
    bool stopping;
    bool resolving; // the thread may be held up by a name's lookup
    bool detached;  // the thread frees the link

    Arrivals being_read; // the game thread's
    Mail being_written;  // likewise
    Mail being_sent;     // the network thread's
    Seconds polled;      // likewise
};

static void queue_arrival(void *context, const ReceivedMessage *received) {
    MessageLink *link = context;
    const MessageKind kind = received->message.kind;
    const bool can_wait = kind == MESSAGE_INPUTS || kind == MESSAGE_SNAPSHOT;
    mutex_lock(link->lock);
    if (!can_wait || link->arrived.count < MOST_QUEUED) {
        ReceivedMessage *queued = LIST_ADD(link->arrived);
        *queued = *received;
        // One that came in time but was read too late is late, so that its sender allows for that.
        queued->at =
            received->at < link->beat && link->polled > link->beat ? link->polled : received->at;
    }
    mutex_unlock(link->lock);
    if (!can_wait) {
        wakeup_signal(link->game_wakeup);
    }
}

static void mail_add(Mail *mail, const void *data, int32_t size) {
    if (size > 0) {
        LIST_RESERVE(*mail, mail->count + size);
        memcpy(&mail->items[mail->count], data, (size_t)size);
        mail->count += size;
    }
}

// Returns whether to go on.
static bool send_posted(MessageLink *link) {
    mutex_lock(link->lock);
    const Mail mail = link->posted;
    link->posted = link->being_sent;
    const bool stopping = link->stopping;
    mutex_unlock(link->lock);

    const PacketSink sink = endpoint_sink(link->endpoint);
    for (int32_t at = 0; at < mail.count;) {
        Postmark postmark;
        memcpy(&postmark, &mail.items[at], sizeof postmark);
        at += (int32_t)sizeof postmark;
        Packet packet;
        packet.delivery = postmark.delivery;
        packet.size = postmark.size;
        memcpy(packet.data, &mail.items[at], (size_t)postmark.size);
        at += postmark.size;
        sink.send(sink.context, postmark.peer, &packet);
    }
    link->being_sent = mail;
    link->being_sent.count = 0;
    return !stopping;
}

static bool dial(MessageLink *link) {
    Address address;
    Error error;
    const bool found = address_resolve(link->server, &address, &error);
    mutex_lock(link->lock);
    link->resolving = false;
    const bool cancelled = link->stopping;
    mutex_unlock(link->lock);
    if (cancelled) {
        return false;
    }
    if (found) {
        link->endpoint = endpoint_connect(address, &link->identity, clock_now(), &error);
    }
    if (link->endpoint == NULL) {
        queue_arrival(
            link, &(ReceivedMessage){.at = clock_now(),
                                     .message = goodbye_message(DISCONNECT_REFUSED, error.text)});
    }
    return link->endpoint != NULL;
}

static void wait_for_datagram(MessageLink *link, Seconds deadline) {
    int sockets[MAX_ENDPOINT_SOCKETS];
    const int32_t count = endpoint_sockets(link->endpoint, sockets);
    wakeup_wait_any(link->network_wakeup, sockets, count, deadline);
}

static void rest(MessageLink *link) {
    const Seconds length = endpoint_batch_interval(link->endpoint);
    if (length == 0) {
        wait_for_datagram(link, link->polled + endpoint_max_poll_interval(link->endpoint));
        return;
    }
    mutex_lock(link->lock);
    const Seconds last_call = link->beat - LAST_CALL;
    mutex_unlock(link->lock);
    wakeup_wait(link->network_wakeup, NO_SOCKET,
                last_call > link->polled ? MIN(link->polled + length, last_call)
                                         : link->polled + length);
}

static void serve(MessageLink *link) {
    while (send_posted(link)) {
        link->polled = clock_now();
        endpoint_poll(link->endpoint, link->polled, queue_arrival, link);
        rest(link);
    }
    for (const Seconds end = clock_now() + LINGER;
         endpoint_is_closing(link->endpoint) && clock_now() < end;) {
        endpoint_flush(link->endpoint);
        wait_for_datagram(link, end);
        endpoint_poll(link->endpoint, clock_now(), queue_arrival, link);
    }
    endpoint_destroy(link->endpoint);
}

static void release(MessageLink *link) {
    wakeup_destroy(link->game_wakeup);
    wakeup_destroy(link->network_wakeup);
    mutex_destroy(link->lock);
    free(link->arrived.items);
    free(link->posted.items);
    free(link->being_read.items);
    free(link->being_written.items);
    free(link->being_sent.items);
    free(link);
}

static void run(void *context) {
    MessageLink *link = context;
    if (link->endpoint != NULL || dial(link)) {
        serve(link);
    }
    mutex_lock(link->lock);
    const bool detached = link->detached;
    mutex_unlock(link->lock);
    if (detached) {
        thread_detach(link->thread);
        release(link);
    }
}

static MessageLink *start(MessageLink *link) {
    link->lock = mutex_create();
    link->network_wakeup = wakeup_create();
    link->game_wakeup = wakeup_create();
    link->thread = thread_start("network", run, link);
    return link;
}

MessageLink *message_link_listen(const char *bind, uint16_t port, const Identity *identity,
                                 Error *error) {
    Endpoint *endpoint = endpoint_listen(bind, port, identity, error);
    if (endpoint == NULL) {
        return NULL;
    }
    MessageLink *link = NEW(MessageLink);
    link->endpoint = endpoint;
    link->address = endpoint_address(endpoint);
    return start(link);
}

MessageLink *message_link_connect(const char *server, const Identity *identity) {
    MessageLink *link = NEW(MessageLink);
    link->identity = *identity;
    link->resolving = true;
    text_copy(link->server, sizeof link->server, server);
    return start(link);
}

void message_link_destroy(MessageLink *link) {
    message_link_flush(link);
    mutex_lock(link->lock);
    link->stopping = true;
    const bool detached = link->resolving;
    link->detached = detached;
    wakeup_signal(link->network_wakeup); // under the lock, since a detached thread frees the bell
    mutex_unlock(link->lock);
    if (!detached) {
        thread_join(link->thread);
        release(link);
    }
}

void message_link_receive(MessageLink *link, MessageHandler *handle, void *context) {
    mutex_lock(link->lock);
    const Arrivals arrivals = link->arrived;
    link->arrived = link->being_read;
    mutex_unlock(link->lock);
    for (int32_t i = 0; i < arrivals.count; i++) {
        handle(context, &arrivals.items[i]);
    }
    link->being_read = arrivals;
    link->being_read.count = 0;
}

void message_link_set_next_tick(MessageLink *link, Seconds next_tick) {
    mutex_lock(link->lock);
    link->beat = next_tick;
    mutex_unlock(link->lock);
}

void message_link_wait(MessageLink *link, Seconds deadline) {
    wakeup_wait(link->game_wakeup, NO_SOCKET, deadline);
}

void message_link_wake(MessageLink *link) {
    wakeup_signal(link->game_wakeup);
}

static void write_packet(void *context, PeerId peer, const Packet *packet) {
    MessageLink *link = context;
    mail_add(&link->being_written, &(Postmark){peer, packet->delivery, packet->size},
             sizeof(Postmark));
    mail_add(&link->being_written, packet->data, packet->size);
}

PacketSink message_link_sink(MessageLink *link) {
    return (PacketSink){write_packet, link};
}

void message_link_flush(MessageLink *link) {
    if (link->being_written.count > 0) {
        mutex_lock(link->lock);
        mail_add(&link->posted, link->being_written.items, link->being_written.count);
        mutex_unlock(link->lock);
        link->being_written.count = 0;
        wakeup_signal(link->network_wakeup);
    }
}

Address message_link_address(const MessageLink *link) {
    return link->address;
}
