// Sends the world's state out: snapshots of what each client can see, and the server's demo.
#pragma once

#include "server/game/auto_camera.h"
#include "server/game/demo_recording.h"
#include "shared/net/snapshot/replay_buffer.h"

typedef struct {
    SnapshotHistory *snapshot_history;
    AutoCamera auto_camera;
    DemoRecording demo;
    ReplayBuffer recent; // the last seconds of all stages, while there are clients
} Replication;

// Call once a tick, after its steps.
void replication_send_snapshots(Replication *replication, const ClientTable *clients,
                                const Game *game, const Roster *roster);
