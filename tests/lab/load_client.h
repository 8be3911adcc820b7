// A client with no map and no prediction. It decodes every snapshot and plays like a busy person.
#pragma once

#include "client/model/net/connection.h"
#include "tests/lab/random_input.h"

// Over any number of drones. Moves, hooks and shots are those that the server confirmed.
typedef struct {
    double snapshots, visible_tees, distance, jumps, hooks, shots, welcomes;
} LoadTotals;

// It must stay put. End it with connection_destroy.
typedef struct {
    Connection *connection;
    PasswordProver
        *prover; // borrowed; set it and the password after load_client_start, if there is one
    const char *password;
    RandomInput random_input;
    Random random;
    bool joined, owes_answer, wants_to_leave;
    Tee tee;
    LoadTotals *sums;
} LoadClient;

void load_client_start(LoadClient *client, const JoinMessage *join, PacketSink sink, uint64_t seed,
                       LoadTotals *sums);

// Once a frame. Returns whether it has sent inputs. A restless one also chats, changes teams and
// stages, votes on maps and modes, and after five minutes or so wants to leave.
bool load_client_play(LoadClient *client, Seconds now, bool restless);
