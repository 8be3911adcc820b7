#include "net/link.h"

#include "base/clock.h"
#include "base/text.h"
#include "base/thread.h"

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

typedef LIST(Arrival) Arrivals;
typedef LIST(uint8_t) Mail;

struct Link {
    Endpoint *endpoint; // the network thread's alone, once it runs
    char server[HOST_NAME_SIZE + 8];
    Identity identity;
    Address address;
    Thread *thread;
    Bell *network_bell, *game_bell;

    Lock *lock; // guards this group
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

static void queue_arrival(void *context, const Arrival *arrival) {
    Link *link = context;
    const MessageKind kind = arrival->message.kind;
    const bool can_wait = kind == MESSAGE_INPUTS || kind == MESSAGE_SNAPSHOT;
    lock_take(link->lock);
    if (!can_wait || link->arrived.count < MOST_QUEUED) {
        Arrival *queued = LIST_ADD(link->arrived);
        *queued = *arrival;
        // One that came in time but was read too late is late, so that its sender allows for that.
        queued->at =
            arrival->at < link->beat && link->polled > link->beat ? link->polled : arrival->at;
    }
    lock_release(link->lock);
    if (!can_wait) {
        bell_ring(link->game_bell);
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
static bool send_posted(Link *link) {
    lock_take(link->lock);
    const Mail mail = link->posted;
    link->posted = link->being_sent;
    const bool stopping = link->stopping;
    lock_release(link->lock);

    const Outlet outlet = endpoint_outlet(link->endpoint);
    for (int32_t at = 0; at < mail.count;) {
        Postmark postmark;
        memcpy(&postmark, &mail.items[at], sizeof postmark);
        at += (int32_t)sizeof postmark;
        Packet packet;
        packet.delivery = postmark.delivery;
        packet.size = postmark.size;
        memcpy(packet.data, &mail.items[at], (size_t)postmark.size);
        at += postmark.size;
        outlet.send(outlet.context, postmark.peer, &packet);
    }
    link->being_sent = mail;
    link->being_sent.count = 0;
    return !stopping;
}

static bool dial(Link *link) {
    Address address;
    Error error;
    const bool found = address_resolve(link->server, &address, &error);
    lock_take(link->lock);
    link->resolving = false;
    const bool cancelled = link->stopping;
    lock_release(link->lock);
    if (cancelled) {
        return false;
    }
    if (found) {
        link->endpoint = endpoint_dial(address, &link->identity, clock_now(), &error);
    }
    if (link->endpoint == NULL) {
        queue_arrival(link, &(Arrival){.at = clock_now(),
                                       .message = goodbye_message(PARTING_REFUSED, error.text)});
    }
    return link->endpoint != NULL;
}

static void wait_for_datagram(Link *link, Seconds deadline) {
    int sockets[MAX_ENDPOINT_SOCKETS];
    const int32_t count = endpoint_sockets(link->endpoint, sockets);
    bell_wait_any(link->network_bell, sockets, count, deadline);
}

static void rest(Link *link) {
    const Seconds length = endpoint_rest(link->endpoint);
    if (length == 0) {
        wait_for_datagram(link, link->polled + endpoint_patience(link->endpoint));
        return;
    }
    lock_take(link->lock);
    const Seconds last_call = link->beat - LAST_CALL;
    lock_release(link->lock);
    bell_wait(link->network_bell, NO_SOCKET,
              last_call > link->polled ? MIN(link->polled + length, last_call)
                                       : link->polled + length);
}

static void serve(Link *link) {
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

static void release(Link *link) {
    bell_destroy(link->game_bell);
    bell_destroy(link->network_bell);
    lock_destroy(link->lock);
    free(link->arrived.items);
    free(link->posted.items);
    free(link->being_read.items);
    free(link->being_written.items);
    free(link->being_sent.items);
    free(link);
}

static void run(void *context) {
    Link *link = context;
    if (link->endpoint != NULL || dial(link)) {
        serve(link);
    }
    lock_take(link->lock);
    const bool detached = link->detached;
    lock_release(link->lock);
    if (detached) {
        thread_detach(link->thread);
        release(link);
    }
}

static Link *start(Link *link) {
    link->lock = lock_create();
    link->network_bell = bell_create();
    link->game_bell = bell_create();
    link->thread = thread_start("network", run, link);
    return link;
}

Link *link_listen(const char *bind, uint16_t port, const Identity *identity, Error *error) {
    Endpoint *endpoint = endpoint_listen(bind, port, identity, error);
    if (endpoint == NULL) {
        return NULL;
    }
    Link *link = NEW(Link);
    link->endpoint = endpoint;
    link->address = endpoint_address(endpoint);
    return start(link);
}

Link *link_dial(const char *server, const Identity *identity) {
    Link *link = NEW(Link);
    link->identity = *identity;
    link->resolving = true;
    text_copy(link->server, sizeof link->server, server);
    return start(link);
}

void link_destroy(Link *link) {
    link_flush(link);
    lock_take(link->lock);
    link->stopping = true;
    const bool detached = link->resolving;
    link->detached = detached;
    bell_ring(link->network_bell); // under the lock, since a detached thread frees the bell
    lock_release(link->lock);
    if (!detached) {
        thread_join(link->thread);
        release(link);
    }
}

void link_receive(Link *link, ArrivalHandler *handle, void *context) {
    lock_take(link->lock);
    const Arrivals arrivals = link->arrived;
    link->arrived = link->being_read;
    lock_release(link->lock);
    for (int32_t i = 0; i < arrivals.count; i++) {
        handle(context, &arrivals.items[i]);
    }
    link->being_read = arrivals;
    link->being_read.count = 0;
}

void link_set_beat(Link *link, Seconds next_tick) {
    lock_take(link->lock);
    link->beat = next_tick;
    lock_release(link->lock);
}

void link_wait(Link *link, Seconds deadline) {
    bell_wait(link->game_bell, NO_SOCKET, deadline);
}

void link_wake(Link *link) {
    bell_ring(link->game_bell);
}

static void write_packet(void *context, PeerId peer, const Packet *packet) {
    Link *link = context;
    mail_add(&link->being_written, &(Postmark){peer, packet->delivery, packet->size},
             sizeof(Postmark));
    mail_add(&link->being_written, packet->data, packet->size);
}

Outlet link_outlet(Link *link) {
    return (Outlet){write_packet, link};
}

void link_flush(Link *link) {
    if (link->being_written.count > 0) {
        lock_take(link->lock);
        mail_add(&link->posted, link->being_written.items, link->being_written.count);
        lock_release(link->lock);
        link->being_written.count = 0;
        bell_ring(link->network_bell);
    }
}

Address link_address(const Link *link) {
    return link->address;
}
