// The client's side of the protocol: joining, receiving snapshots, sending inputs, and clock
// synchronisation. It needs no map, socket, thread or clock: messages and times are passed in.
#pragma once

#include "client/model/net/clock_sync.h"
#include "client/model/world/model.h"
#include "shared/net/snapshot/snapshot_reader.h"
#include "shared/net/transport/password.h"

enum { INPUT_LOG_STEPS = 256 };

typedef struct {
    SnapshotHandler *on_snapshot;
    // Every other message but a goodbye. MESSAGE_CONNECTED is to be answered with connection_join,
    // and a Welcome with connection_ready. The handler may close the connection.
    void (*on_message)(void *context, const Message *message);
    void *context;
} ConnectionHandlers;

typedef struct {
    ConnectionState state;
    GoodbyeMessage goodbye; // why it closed
    PacketSink sink;
    ConnectionHandlers handlers;
    PeerId peer;
    ChannelBinding binding;
    JoinMessage join;
    bool join_sent;
    Seconds round_trip;
    double loss; // as in NetStats
    Tick first_tick, newest_tick;
    bool ready; // the map of the last Welcome is loaded
    SnapshotReader *reader;
    ClockSync clock;
    uint32_t step;   // the last one whose inputs are logged
    double position; // in steps: `step`, and the part of the next that has passed
    Tick sent_tick, arrived_tick;
    bool taken[MAX_SEATS];
    SpectateTarget spectate_targets[MAX_SEATS];
    Input log[INPUT_LOG_STEPS][MAX_SEATS]; // by the step that they lead to
} Connection;

Connection *connection_create(const JoinMessage *join, PacketSink sink,
                              ConnectionHandlers handlers);
void connection_destroy(Connection *connection);

void connection_receive(Connection *connection, const ReceivedMessage *received);

// Asks to join, with a proof of the password unless that is empty. Call it each frame once the
// server is trusted: it acts once, when the handshake is over and the proof is ready.
void connection_join(Connection *connection, PasswordProver *prover, const char *password);
void connection_ready(Connection *connection);

// Ignored until the server has accepted the join.
void connection_send(Connection *connection, const Message *message);

// Sends the reason to the server, if it is connected.
void connection_close(Connection *connection, DisconnectReason cause, const char *reason);

// Each frame: advance, log a step for as long as one is due, and flush.
void connection_advance(Connection *connection, Seconds now);
bool connection_step_is_due(const Connection *connection);
void connection_log_step(Connection *connection, const Input inputs[MAX_SEATS]);
void connection_flush(Connection *connection, Seconds now);
