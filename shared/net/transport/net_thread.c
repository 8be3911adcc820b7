#include "shared/net/transport/net_thread.h"

#include "shared/base/clock.h"
#include "shared/base/memory.h"
#include "shared/base/text.h"
#include "shared/base/thread.h"
#include "shared/net/transport/rendezvous.h"

#include <string.h>

// If the game thread stalls, routine items past this many are dropped, like lost packets.
enum { MAX_QUEUED = 8192 };

static const Seconds LINGER = 0.3;              // for final packets to be acknowledged
static const Seconds LAST_POLL_MARGIN = 0.0012; // before a tick; less than clients' own margin

typedef struct {
    PeerId peer;
    Delivery delivery;
    int32_t size; // of the bytes that follow
} QueuedPacket;

// Each packet is a QueuedPacket and then its bytes.
typedef LIST(uint8_t) SendBuffer;

typedef struct {
    uint8_t *items; // each of the decoder's item_size
    int32_t count, capacity;
} ItemQueue;

// Something for the endpoint to do, other than to send a packet.
typedef struct {
    enum { REQUEST_OPEN_TUNNEL, REQUEST_CLOSE_TUNNEL, REQUEST_SEND_CONTROL } kind;
    Address address;
    TunnelKeys keys;
    ControlDatagram datagram;
} Request;

typedef LIST(Request) Requests;

struct NetThread {
    Endpoint *endpoint;     // only the network thread uses it, once that runs
    Rendezvous *rendezvous; // likewise; NULL for most
    Decoder decoder;
    Dial dial;
    Address address;
    Thread *thread;
    Wakeup *network_wakeup, *game_wakeup;

    Mutex *lock; // guards this group
    ItemQueue incoming;
    SendBuffer outgoing;
    Requests requests;
    Seconds next_tick;
    bool stopping;
    bool resolving; // the thread may be blocked in a name lookup
    bool detached;  // the thread frees all this itself

    ItemQueue being_read;     // the game thread's
    SendBuffer being_written; // likewise
    SendBuffer being_sent;    // the network thread's
    Seconds polled_at;        // likewise
    Seconds polled_for;       // likewise: `next_tick`, as it was then
    void *decoded;            // likewise: room for one item
};

static DecodeResult decode_and_queue(void *context, const TransportEvent *event) {
    NetThread *net = context;
    // A packet that came before the tick but was read after it counts as late, so that its sender
    // adjusts its clock.
    TransportEvent timed = *event;
    if (event->at < net->polled_for && net->polled_at > net->polled_for) {
        timed.at = net->polled_at;
    }
    const DecodeResult result = net->decoder.decode(&timed, net->decoded);
    if (result == DECODED_MALFORMED) {
        return result;
    }
    const size_t size = net->decoder.item_size;
    ItemQueue *queue = &net->incoming;
    mutex_lock(net->lock);
    if (result != DECODED_ROUTINE || queue->count < MAX_QUEUED) {
        queue->items = memory_reserve(queue->items, &queue->capacity, queue->count + 1, size);
        memcpy(&queue->items[(size_t)queue->count++ * size], net->decoded, size);
    }
    mutex_unlock(net->lock);
    if (result != DECODED_ROUTINE) {
        wakeup_signal(net->game_wakeup);
    }
    return result;
}

static void buffer_append(SendBuffer *buffer, const void *data, int32_t size) {
    if (size > 0) {
        LIST_RESERVE(*buffer, buffer->count + size);
        memcpy(&buffer->items[buffer->count], data, (size_t)size);
        buffer->count += size;
    }
}

static void carry_out(Endpoint *endpoint, const Request *request) {
    if (request->kind == REQUEST_SEND_CONTROL) {
        endpoint_send_control(endpoint, request->address, &request->datagram);
    } else {
        endpoint_set_tunnel(endpoint, request->address,
                            request->kind == REQUEST_OPEN_TUNNEL ? &request->keys : NULL);
    }
}

// Returns false once the thread is to stop.
static bool send_outgoing(NetThread *net) {
    mutex_lock(net->lock);
    const SendBuffer buffer = net->outgoing;
    net->outgoing = net->being_sent;
    net->polled_for = net->next_tick;
    const bool stopping = net->stopping;
    const Requests requests = net->requests;
    net->requests = (Requests){0};
    mutex_unlock(net->lock);

    for (int32_t i = 0; i < requests.count; i++) {
        carry_out(net->endpoint, &requests.items[i]);
    }
    free(requests.items);
    const PacketSink sink = endpoint_sink(net->endpoint);
    for (int32_t at = 0; at < buffer.count;) {
        QueuedPacket header;
        memcpy(&header, &buffer.items[at], sizeof header);
        at += (int32_t)sizeof header;
        Packet packet;
        packet.delivery = header.delivery;
        packet.size = header.size;
        memcpy(packet.data, &buffer.items[at], (size_t)header.size);
        at += header.size;
        sink.send(sink.context, header.peer, &packet);
    }
    net->being_sent = buffer;
    net->being_sent.count = 0;
    return !stopping;
}

static bool connect_to_server(NetThread *net) {
    Address address;
    Error error;
    const Dial *dial = &net->dial;
    const bool found =
        address_resolve(dial->address, service_info(dial->service)->default_port, &address, &error);
    mutex_lock(net->lock);
    net->resolving = false;
    const bool cancelled = net->stopping;
    mutex_unlock(net->lock);
    if (cancelled) {
        return false;
    }
    if (found) {
        net->endpoint = endpoint_open_client(dial->source, &dial->identity, &error);
    }
    if (net->endpoint == NULL) {
        decode_and_queue(
            net, &(TransportEvent){TRANSPORT_CLOSED, .at = clock_now(), .reason = error.text});
    } else if (key_is_zero(dial->server_key)) {
        endpoint_set_timeout(net->endpoint, dial->timeout);
        endpoint_dial(net->endpoint, address, dial->service, clock_now());
    } else {
        net->rendezvous = rendezvous_create(net->endpoint, address, dial->community_key,
                                            dial->server_key, clock_now());
    }
    return net->endpoint != NULL;
}

static void wait_for_datagram(NetThread *net, Seconds deadline) {
    Socket sockets[MAX_ENDPOINT_SOCKETS];
    const int32_t count = endpoint_sockets(net->endpoint, sockets);
    wakeup_wait_any(net->network_wakeup, sockets, NULL, count, deadline);
}

static void wait_for_next_poll(NetThread *net) {
    const Seconds interval = endpoint_batch_interval(net->endpoint);
    if (interval == 0) {
        wait_for_datagram(net, net->polled_at + endpoint_max_poll_interval(net->endpoint));
        return;
    }
    mutex_lock(net->lock);
    const Seconds last_poll = net->next_tick - LAST_POLL_MARGIN;
    mutex_unlock(net->lock);
    wakeup_wait(net->network_wakeup, NO_SOCKET,
                last_poll > net->polled_at ? MIN(net->polled_at + interval, last_poll)
                                           : net->polled_at + interval);
}

static void poll_endpoint(NetThread *net) {
    net->polled_at = clock_now();
    if (net->rendezvous != NULL) {
        rendezvous_poll(net->rendezvous, net->polled_at, decode_and_queue, net);
    } else {
        endpoint_poll(net->endpoint, net->polled_at, decode_and_queue, net);
    }
}

static void serve(NetThread *net) {
    while (send_outgoing(net)) {
        poll_endpoint(net);
        wait_for_next_poll(net);
    }
    for (const Seconds end = clock_now() + LINGER;
         endpoint_is_closing(net->endpoint) && clock_now() < end;) {
        endpoint_flush(net->endpoint);
        wait_for_datagram(net, end);
        poll_endpoint(net);
    }
    rendezvous_destroy(net->rendezvous);
    endpoint_destroy(net->endpoint);
}

static void release(NetThread *net) {
    wakeup_destroy(net->game_wakeup);
    wakeup_destroy(net->network_wakeup);
    mutex_destroy(net->lock);
    free(net->incoming.items);
    free(net->outgoing.items);
    free(net->requests.items);
    free(net->being_read.items);
    free(net->being_written.items);
    free(net->being_sent.items);
    free(net->decoded);
    free(net);
}

static void run(void *context) {
    NetThread *net = context;
    if (net->endpoint != NULL || connect_to_server(net)) {
        serve(net);
    }
    mutex_lock(net->lock);
    const bool detached = net->detached;
    mutex_unlock(net->lock);
    if (detached) {
        thread_detach(net->thread);
        release(net);
    }
}

static NetThread *start(NetThread *net, Decoder decoder) {
    net->decoder = decoder;
    net->decoded = memory_new(1, decoder.item_size);
    net->lock = mutex_create();
    net->network_wakeup = wakeup_create();
    net->game_wakeup = wakeup_create();
    net->thread = thread_start("network", run, net);
    return net;
}

NetThread *net_thread_listen(const char *bind, uint16_t port, int32_t max_peers,
                             const Identity *identity, Decoder decoder, Error *error) {
    Endpoint *endpoint =
        endpoint_listen(bind, port, 1U << SERVICE_GAME, max_peers, identity, error);
    if (endpoint == NULL) {
        return NULL;
    }
    NetThread *net = NEW(NetThread);
    net->endpoint = endpoint;
    net->address = endpoint_address(endpoint);
    return start(net, decoder);
}

Dial dial_make(const char *address, Service service, const Identity *identity) {
    Dial dial = {"", service, .identity = *identity};
    text_copy(dial.address, sizeof dial.address, address);
    return dial;
}

NetThread *net_thread_connect(const Dial *dial, Decoder decoder) {
    NetThread *net = NEW(NetThread);
    net->dial = *dial;
    net->resolving = true;
    return start(net, decoder);
}

void net_thread_destroy(NetThread *net) {
    net_thread_flush(net);
    mutex_lock(net->lock);
    net->stopping = true;
    const bool detached = net->resolving;
    net->detached = detached;
    wakeup_signal(net->network_wakeup); // under the lock, since a detached thread frees it
    mutex_unlock(net->lock);
    if (!detached) {
        thread_join(net->thread);
        release(net);
    }
}

const void *net_thread_receive(NetThread *net, int32_t *count) {
    const ItemQueue empty = {net->being_read.items, 0, net->being_read.capacity};
    mutex_lock(net->lock);
    net->being_read = net->incoming;
    net->incoming = empty;
    mutex_unlock(net->lock);
    *count = net->being_read.count;
    return net->being_read.items;
}

void net_thread_set_next_tick(NetThread *net, Seconds next_tick) {
    mutex_lock(net->lock);
    net->next_tick = next_tick;
    mutex_unlock(net->lock);
}

void net_thread_wait(NetThread *net, Seconds deadline) {
    wakeup_wait(net->game_wakeup, NO_SOCKET, deadline);
}

void net_thread_wake(NetThread *net) {
    wakeup_signal(net->game_wakeup);
}

static void write_packet(void *context, PeerId peer, const Packet *packet) {
    NetThread *net = context;
    buffer_append(&net->being_written, &(QueuedPacket){peer, packet->delivery, packet->size},
                  sizeof(QueuedPacket));
    buffer_append(&net->being_written, packet->data, packet->size);
}

PacketSink net_thread_sink(NetThread *net) {
    return (PacketSink){write_packet, net};
}

void net_thread_flush(NetThread *net) {
    if (net->being_written.count > 0) {
        mutex_lock(net->lock);
        buffer_append(&net->outgoing, net->being_written.items, net->being_written.count);
        mutex_unlock(net->lock);
        net->being_written.count = 0;
        wakeup_signal(net->network_wakeup);
    }
}

Address net_thread_address(const NetThread *net) {
    return net->address;
}

static void post(NetThread *net, Request request) {
    mutex_lock(net->lock);
    *LIST_ADD(net->requests) = request;
    mutex_unlock(net->lock);
    wakeup_signal(net->network_wakeup);
}

void net_thread_set_tunnel(NetThread *net, Address relay, const TunnelKeys *keys) {
    post(net, keys != NULL ? (Request){REQUEST_OPEN_TUNNEL, relay, .keys = *keys}
                           : (Request){REQUEST_CLOSE_TUNNEL, .address = relay});
}

void net_thread_send_control(NetThread *net, Address to, const ControlDatagram *datagram) {
    post(net, (Request){REQUEST_SEND_CONTROL, to, .datagram = *datagram});
}
