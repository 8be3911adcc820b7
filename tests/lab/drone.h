// A client with no map and no prediction. It decodes every snapshot and plays like a busy person.
#pragma once

#include "lab/busy.h"
#include "session/connection.h"

// Over any number of drones. Moves, hooks and shots are those that the server confirmed.
typedef struct {
    double snapshots, visible_tees, distance, jumps, hooks, shots, welcomes;
} DroneSums;

// It must stay put. End it with connection_destroy.
typedef struct {
    Connection *connection;
    PasswordProver *prover; // borrowed; set it and the password after drone_start, if there is one
    const char *password;
    Busy hands;
    Random whims;
    bool joined, owes_answer, wants_to_leave;
    Tee tee;
    DroneSums *sums;
} Drone;

void drone_start(Drone *drone, const JoinMessage *join, Outlet outlet, uint64_t seed,
                 DroneSums *sums);

// Once a frame. Returns whether it has sent inputs. A restless one also chats, changes teams and
// stages, votes on maps and modes, and after five minutes or so wants to leave.
bool drone_play(Drone *drone, Seconds now, bool restless);
