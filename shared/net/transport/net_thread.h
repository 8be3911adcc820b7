// An endpoint on its own thread, with a queue each way, so that the game thread never touches a
// socket. Events are decoded on the network thread too, by the decoder that it is given.
#pragma once

#include "shared/net/transport/endpoint.h"

typedef struct NetThread NetThread;

typedef struct {
    size_t item_size;
    // Turns an event into an item for the game thread, unless it returns DECODED_MALFORMED.
    DecodeResult (*decode)(const TransportEvent *event, void *item);
} Decoder;

// Whom a client connects to.
typedef struct {
    char address[ADDRESS_TEXT_SIZE]; // "HOST:PORT", or "HOST" for the service's usual port
    Service service;
    Identity identity;
    uint32_t source; // the local address, or 0 for any
    Seconds timeout; // as endpoint_set_timeout; 0 for the usual one
    // If these are set, `address` is that of a community that lists the server: see rendezvous.h.
    PublicKey community_key, server_key;
} Dial;

Dial dial_make(const char *address, Service service, const Identity *identity);

// As endpoint_listen, for SERVICE_GAME.
NetThread *net_thread_listen(const char *bind, uint16_t port, int32_t max_peers,
                             const Identity *identity, Decoder decoder, Error *error);

// Any failure, in the name lookup too, is reported as an event.
NetThread *net_thread_connect(const Dial *dial, Decoder decoder);

// Sends what is queued first, and waits up to 0.3 s for final packets to be acknowledged. It does
// not wait for a name lookup.
void net_thread_destroy(NetThread *net);

// An array of the items decoded since the last call, in order. It is valid until the next call.
const void *net_thread_receive(NetThread *net, int32_t *count);

// For a server: packets that arrive shortly before this time are still decoded by then.
void net_thread_set_next_tick(NetThread *net, Seconds next_tick);

// Sleeps until the deadline, a signal, net_thread_wake, or an item that is not DECODED_ROUTINE.
void net_thread_wait(NetThread *net, Seconds deadline);
void net_thread_wake(NetThread *net);

// Packets leave at the next net_thread_flush.
PacketSink net_thread_sink(NetThread *net);
void net_thread_flush(NetThread *net);

// The address that a server listens on.
Address net_thread_address(const NetThread *net);

// As in endpoint.h. They take effect at once.
void net_thread_set_tunnel(NetThread *net, Address relay, const TunnelKeys *keys);
void net_thread_send_control(NetThread *net, Address to, const ControlDatagram *datagram);
