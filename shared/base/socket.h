// What ENet lacks for UDP sockets. Those that fail set errno.
#pragma once

#include "shared/base/common.h"

// The system's handle. Only shared/base/os and the code that calls ENet look inside.
typedef struct {
    intptr_t handle;
} Socket;

#define NO_SOCKET ((Socket){-1})

// Where a datagram came from and went to. Addresses are in network order.
typedef struct {
    uint32_t sender;
    uint16_t sender_port;
    uint32_t local;    // the address it was sent to or, for a broadcast, ours on that network
    int32_t interface; // as Interface's `index`
} DatagramOrigin;

// Turns on IP_PKTINFO, which the next three need. None of them waits.
bool socket_enable_origins(Socket socket);

// Takes the next datagram, and returns its whole size, which may be over `size`; -1 if none waits.
int32_t socket_receive(Socket socket, void *data, size_t size, DatagramOrigin *origin);

// Describes the next datagram, and leaves it waiting. False if there is none.
bool socket_peek(Socket socket, DatagramOrigin *origin);

// Sends to the origin's sender, from its local address.
bool socket_reply(Socket socket, void *data, size_t size, const DatagramOrigin *origin);

// Turns on SO_REUSEPORT: this user's sockets that do the same may bind the same port.
bool socket_share_port(Socket socket);

// Whether datagrams that have not left yet take over half of the send buffer.
bool socket_is_backed_up(Socket socket);

// How long ago the datagram that was last read had arrived; 0 if that is not known.
Seconds socket_last_datagram_age(Socket socket);
