// A connection at the level of messages: the network thread, with the decoder for Hookline's
// messages. The functions do what those of the same names in net_thread.h do.
#pragma once

#include "shared/net/protocol/message.h"
#include "shared/net/transport/net_thread.h"

typedef struct MessageLink MessageLink;

// How many connections a server takes. Those beyond its players are queued, or in a handshake.
enum { MAX_SERVER_PEERS = MAX_PLAYERS + 192 };

MessageLink *message_link_listen(const char *bind, uint16_t port, const Identity *identity,
                                 Error *error);

// Takes "HOST" or "HOST:PORT". Any failure, in the name lookup too, arrives as a goodbye.
MessageLink *message_link_connect(const char *server, const Identity *identity);

// The same, to a server that a community lists, by whichever way works.
MessageLink *message_link_connect_listed(const char *community, PublicKey community_key,
                                         PublicKey server_key, const Identity *identity);
void message_link_destroy(MessageLink *link);

// Calls `handle` for each message that has arrived, in order. A connection's messages begin with
// MESSAGE_CONNECTED and, unless this side closes it, end with MESSAGE_GOODBYE.
void message_link_receive(MessageLink *link, MessageHandler *handle, void *context);

void message_link_set_next_tick(MessageLink *link, Seconds next_tick);

// Any message but inputs and snapshots ends the wait.
void message_link_wait(MessageLink *link, Seconds deadline);
void message_link_wake(MessageLink *link);

// Packets leave at the next message_link_flush.
PacketSink message_link_sink(MessageLink *link);
void message_link_flush(MessageLink *link);

Address message_link_address(const MessageLink *link);

// For a RelayClient.
NetThread *message_link_net_thread(const MessageLink *link);
