// An endpoint on its own thread, with a queue each way. The game thread never touches the socket.
#pragma once

#include "shared/net/transport/endpoint.h"

typedef struct MessageLink MessageLink;

// As endpoint_listen.
MessageLink *message_link_listen(const char *bind, uint16_t port, const Identity *identity,
                                 Error *error);

// Takes "HOST" or "HOST:PORT". Any failure, the name's lookup too, arrives as a goodbye.
MessageLink *message_link_connect(const char *server, const Identity *identity);

// Sends what is queued first, and waits up to 0.3 s for goodbyes to be acknowledged. It does not
// wait for a name's lookup.
void message_link_destroy(MessageLink *link);

// Hands over all that has arrived, in order.
void message_link_receive(MessageLink *link, MessageHandler *handle, void *context);

// For a server: all that arrives a little before this time is to be there by then.
void message_link_set_next_tick(MessageLink *link, Seconds next_tick);

// Sleeps until the deadline, a signal, message_link_wake, or a message that cannot wait for the
// next tick or frame.
void message_link_wait(MessageLink *link, Seconds deadline);
void message_link_wake(MessageLink *link);

// Packets leave at the next message_link_flush.
PacketSink message_link_sink(MessageLink *link);
void message_link_flush(MessageLink *link);

// Of a link that listens.
Address message_link_address(const MessageLink *link);
