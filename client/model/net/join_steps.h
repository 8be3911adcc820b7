// The steps between the handshake and the request to join: check the server's key, then prove the
// password. Both are slow, so the frame only polls them.
#pragma once

#include "client/model/net/connection.h"

typedef struct JoinSteps JoinSteps;

// The members mean the same as in SessionSetup.
typedef struct {
    const char *known_servers, *address, *password;
    PublicKey accepted_key;
    bool threaded;
} JoinStepsSetup;

JoinSteps *join_steps_create(const JoinStepsSetup *setup);
void join_steps_destroy(JoinSteps *join_steps);

void join_steps_begin(JoinSteps *join_steps, const ConnectedMessage *server);

// Asks to join once it can, or closes the connection.
void join_steps_poll(JoinSteps *join_steps, Connection *connection);

// Whether the server's key has passed the check.
bool join_steps_trusts_server(const JoinSteps *join_steps);
