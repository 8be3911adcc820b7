// What servers and players say to a relay, on a connection for SERVICE_RELAY. Play itself goes by
// way of the relay's public ports: see tunnel_format.h.
//
// A server and a relay of its own:  REGISTER, then REGISTERED, LEASE and CARRYING.
// A server and a community's relay: REGISTER, then REGISTERED. For each player comes a PUNCH or,
//                                   while a port is needed, LEASE and at last RELEASE.
// A player and a community's relay: FIND, then ROUTE; once more if the direct route fails.
#pragma once

#include "shared/net/transport/packet.h"
#include "shared/net/transport/password.h"
#include "shared/net/transport/tunnel_format.h"

typedef enum {
    RELAY_REGISTER,
    RELAY_FIND,
    RELAY_REGISTERED, // from here on, from the relay
    RELAY_LEASE,
    RELAY_CARRYING, // the tunnel has reached the leased port
    RELAY_RELEASE,
    RELAY_PUNCH,
    RELAY_ROUTE,
    RELAY_REFUSED, // and the connection closes
    RELAY_MESSAGE_KIND_COUNT,
} RelayMessageKind;

// Each member names the kinds that have it.
typedef struct {
    RelayMessageKind kind;
    bool is_community;   // REGISTER: what the server takes the relay for
    PasswordProof proof; // REGISTER, REGISTERED: of the relay's password, by each side
    Token token;         // REGISTERED: for CONTROL_DATAGRAM_ANNOUNCE. ROUTE: the ticket
    Address address;     // LEASE, ROUTE: a host of 0 is the relay's own. PUNCH: the player's
    TunnelKeys keys;     // LEASE
    PublicKey server;    // FIND
    bool is_relayed;     // FIND: the direct route has failed. ROUTE: this one is the relay's
    bool is_final;       // REFUSED: another server has taken this one's place
    char reason[200];    // REFUSED
} RelayMessage;

void relay_message_encode(const RelayMessage *message, Packet *packet);
bool relay_message_decode(const Packet *packet, RelayMessage *message);
void relay_message_send(PacketSink sink, PeerId peer, const RelayMessage *message);

// What the relay's proof is made of, so that it cannot just return the server's.
ChannelBinding relay_proof_binding(ChannelBinding binding);
