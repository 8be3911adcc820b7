// A client for load tests, with no map and no prediction. It decodes every snapshot and sends
// random input.
#pragma once

#include "client/model/net/connection.h"
#include "tests/lab/random_input.h"

// Summed over any number of clients. Moves, hooks and shots are those that the server confirmed.
typedef struct {
    double snapshots, visible_tees, distance, jumps, hooks, shots, welcomes;
} LoadTotals;

// Its address must not change. Release it with connection_destroy.
typedef struct {
    Connection *connection;
    PasswordProver
        *prover; // borrowed; set it and the password after load_client_start, if there is one
    const char *password;
    RandomInput random_input;
    Random random;
    bool joined, owes_answer, wants_to_leave;
    Tee tee;
    LoadTotals *totals;
} LoadClient;

void load_client_start(LoadClient *client, const JoinMessage *join, PacketSink sink, uint64_t seed,
                       LoadTotals *totals);

// Call once a frame. Returns whether it has sent inputs. If `restless`, it also chats, changes
// teams and stages, votes on maps and modes, and after five minutes or so wants to leave.
bool load_client_play(LoadClient *client, Seconds now, bool restless);
