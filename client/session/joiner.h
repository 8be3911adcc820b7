// The steps between the handshake and the request to join: check the server's key, then prove the
// password. Both are slow, so the frame only polls them.
#pragma once

#include "session/session.h"

typedef struct Joiner Joiner;

Joiner *joiner_create(const SessionSetup *setup);
void joiner_destroy(Joiner *joiner);

void joiner_begin(Joiner *joiner, const ConnectedMessage *server);

// Asks to join once it can, or closes the connection.
void joiner_poll(Joiner *joiner, Connection *connection);

// Whether the server's key has passed the check.
bool joiner_trusts_server(const Joiner *joiner);
