// A server's side of the LAN search. Every server on a machine listens on the same discovery port,
// whatever port it plays on. docs/protocol.md has the format.
#pragma once

#include "shared/net/discovery/server_info.h"

typedef struct LanResponder LanResponder;

// Answers on a thread of its own, for a server that plays on `game`. One that is bound to an
// address answers only requests to that address, and broadcasts on its network.
LanResponder *lan_responder_create(Address game, const ServerInfo *info, Error *error);
void lan_responder_destroy(LanResponder *responder);
void lan_responder_update(LanResponder *responder, const ServerInfo *info);
