// An endpoint on its own thread, with a queue each way. The game thread never touches the socket.
#pragma once

#include "net/endpoint.h"

typedef struct Link Link;

// As endpoint_listen.
Link *link_listen(const char *bind, uint16_t port, const Identity *identity, Error *error);

// Takes "HOST" or "HOST:PORT". Any failure, the name's lookup too, arrives as a goodbye.
Link *link_dial(const char *server, const Identity *identity);

// Sends what is queued first, and waits up to 0.3 s for goodbyes to be acknowledged. It does not
// wait for a name's lookup.
void link_destroy(Link *link);

// Hands over all that has arrived, in order.
void link_receive(Link *link, ArrivalHandler *handle, void *context);

// For a server: all that arrives a little before this time is to be there by then.
void link_set_beat(Link *link, Seconds next_tick);

// Sleeps until the deadline, a signal, link_wake, or a message that cannot wait for the next tick
// or frame.
void link_wait(Link *link, Seconds deadline);
void link_wake(Link *link);

// Packets leave at the next link_flush.
Outlet link_outlet(Link *link);
void link_flush(Link *link);

// Of a link that listens.
Address link_address(const Link *link);
