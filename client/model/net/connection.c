#include "client/model/net/connection.h"

#include <math.h>
#include <string.h>

enum {
    MAX_LEAD = 90, // steps past the newest snapshot, after which the client waits
    REWIND = 15,   // how far the clock may fall behind the input log before the log is rewound
};

static const double LOSS_DECAY = 0.99; // from tick to tick

Connection *connection_create(const JoinMessage *join, PacketSink sink,
                              ConnectionHandlers handlers) {
    Connection *connection = NEW(Connection);
    connection->join = *join;
    connection->sink = sink;
    connection->handlers = handlers;
    connection->taken[0] = true;
    return connection;
}

void connection_destroy(Connection *connection) {
    connection_close(connection, DISCONNECT_REFUSED, "quit");
    snapshot_reader_destroy(connection->reader);
    free(connection);
}

void connection_close(Connection *connection, DisconnectReason cause, const char *reason) {
    if (connection->state == CONNECTION_CLOSED) {
        return;
    }
    // Do not tell a possible impostor which key was expected.
    const Message sent =
        cause == DISCONNECT_UNKNOWN_KEY
            ? goodbye_message(DISCONNECT_REFUSED, "the server's key is not trusted")
            : goodbye_message(cause, reason);
    if (connection->state != CONNECTION_CONNECTING) {
        message_send(connection->sink, connection->peer, &sent);
    }
    connection->state = CONNECTION_CLOSED;
    connection->goodbye = goodbye_message(cause, reason).goodbye;
}

void connection_send(Connection *connection, const Message *message) {
    if (connection->state == CONNECTION_LOADING || connection->state == CONNECTION_PLAYING) {
        message_send(connection->sink, connection->peer, message);
    }
}

void connection_ready(Connection *connection) {
    connection->ready = true;
    connection_send(connection,
                    &(Message){.kind = MESSAGE_READY, .ready = {connection->first_tick}});
}

void connection_join(Connection *connection, PasswordProver *prover, const char *password) {
    if (connection->state != CONNECTION_JOINING || connection->join_sent) {
        return;
    }
    JoinMessage *join = &connection->join;
    join->has_proof = password[0] != '\0';
    const ProofStatus status =
        join->has_proof ? password_prove(prover, password, &connection->binding, &join->proof)
                        : PROOF_READY;
    if (status == PROOF_READY) {
        connection->join_sent = true;
        message_send(connection->sink, connection->peer, &(Message){MESSAGE_JOIN, .join = *join});
    } else if (status == PROOF_FAILED) {
        connection_close(connection, DISCONNECT_REFUSED,
                         "there is too little memory to use a password");
    }
}

static void on_connected(Connection *connection, const ReceivedMessage *received) {
    if (connection->state == CONNECTION_CONNECTING) {
        connection->state = CONNECTION_JOINING;
        connection->peer = received->peer;
        connection->binding = received->message.connected.binding;
        connection->handlers.on_message(connection->handlers.context, &received->message);
    }
}

static void on_welcome(Connection *connection, const ReceivedMessage *received) {
    connection->state = CONNECTION_LOADING;
    connection->ready = false;
    connection->first_tick = received->message.welcome.first_tick;
    snapshot_reader_destroy(connection->reader);
    connection->reader = snapshot_reader_create(connection->first_tick);
}

// A moving average over ticks: each skipped one counts 1, and this one 0.
static void count_loss(Connection *connection, Tick tick) {
    if (connection->state == CONNECTION_PLAYING && tick > connection->newest_tick) {
        const double skipped = tick - connection->newest_tick - 1;
        connection->loss = LOSS_DECAY * (1 - (1 - connection->loss) * pow(LOSS_DECAY, skipped));
    }
}

static void on_assembled(void *context, const Snapshot *snapshot) {
    Connection *connection = context;
    const Tick tick = snapshot->records->tick;
    count_loss(connection, tick);
    connection->newest_tick = tick;
    if (connection->state == CONNECTION_LOADING) {
        connection->state = CONNECTION_PLAYING;
        clock_sync_start(&connection->clock, tick, snapshot->at, connection->round_trip);
        connection->step = tick * STEPS_PER_TICK;
        connection->position = connection->step;
        connection->sent_tick = connection->arrived_tick = tick;
    }
    if (connection->state == CONNECTION_PLAYING) {
        connection->handlers.on_snapshot(connection->handlers.context, snapshot);
    }
}

static void on_snapshot(Connection *connection, const ReceivedMessage *received) {
    const SnapshotMessage *part = &received->message.snapshot;
    const Tick tick = snapshot_reader_tick_of(connection->reader, part);
    if (tick > LAST_TICK) {
        return;
    }
    if (connection->state == CONNECTION_PLAYING && tick > connection->newest_tick &&
        part->part == 0) {
        connection->arrived_tick = tick + (Tick)part->inputs_ahead;
        if (part->clock.present) {
            clock_sync_report(&connection->clock, tick + (Tick)part->clock.ticks_ahead,
                              part->clock.early_ms / 1000.0);
        }
    }
    if (!snapshot_reader_take(connection->reader, part, received->at, on_assembled, connection)) {
        connection_close(connection, DISCONNECT_REFUSED, "the server sent a malformed snapshot");
    }
}

void connection_receive(Connection *connection, const ReceivedMessage *received) {
    const Message *message = &received->message;
    if (connection->state == CONNECTION_CLOSED) {
        return;
    }
    connection->round_trip = received->round_trip;
    if (message->kind == MESSAGE_GOODBYE) {
        connection->state = CONNECTION_CLOSED;
        connection->goodbye = message->goodbye;
    } else if (message->kind == MESSAGE_CONNECTED) {
        on_connected(connection, received);
    } else if (message->kind == MESSAGE_SNAPSHOT) {
        if (connection->ready) {
            on_snapshot(connection, received);
        }
    } else if (!connection->join_sent) {
        // Otherwise a server could skip its key check by sending a Welcome before the join.
        connection_close(connection, DISCONNECT_REFUSED, "the server sent a message out of turn");
    } else {
        if (message->kind == MESSAGE_WELCOME) {
            on_welcome(connection, received);
        }
        connection->handlers.on_message(connection->handlers.context, message);
    }
}

void connection_advance(Connection *connection, Seconds now) {
    if (connection->state != CONNECTION_PLAYING) {
        return;
    }
    const double newest = (double)connection->newest_tick * STEPS_PER_TICK;
    const double wanted = clock_sync_advance(&connection->clock, now);
    const double position = CLAMP(wanted, newest, newest + MAX_LEAD);
    if (position < (double)connection->step - REWIND) {
        connection->step = (uint32_t)position;
        connection->sent_tick = connection->step / STEPS_PER_TICK;
    } else if (position > (double)connection->step + MAX_LEAD) {
        connection->step = (uint32_t)position - MAX_LEAD;
    }
    connection->position = fmax(position, connection->step);
}

bool connection_step_is_due(const Connection *connection) {
    return connection->state == CONNECTION_PLAYING &&
           connection->position >= connection->step + 1.0;
}

void connection_log_step(Connection *connection, const Input inputs[MAX_SEATS]) {
    memcpy(connection->log[++connection->step % INPUT_LOG_STEPS], inputs,
           sizeof connection->log[0]);
}

static void fill_inputs(const Connection *connection, InputsMessage *message) {
    int32_t seats = 0;
    for (int32_t seat = 0; seat < MAX_SEATS; seat++) {
        seats += connection->taken[seat];
    }
    const int64_t unacknowledged = (int64_t)message->tick - connection->arrived_tick;
    const int32_t room = MAX_SENT_INPUTS / STEPS_PER_TICK / MAX(seats, 2);
    message->step_count = (int32_t)CLAMP(unacknowledged, 1, room) * STEPS_PER_TICK;
    Input *next = message->inputs;
    for (int32_t seat = 0; seat < MAX_SEATS; seat++) {
        message->taken[seat] = connection->taken[seat];
        message->spectate_targets[seat] = connection->spectate_targets[seat];
        for (int32_t left = message->step_count - 1; connection->taken[seat] && left >= 0; left--) {
            *next++ = connection->log[(message->tick * STEPS_PER_TICK - (uint32_t)left) %
                                      INPUT_LOG_STEPS][seat];
        }
    }
}

void connection_flush(Connection *connection, Seconds now) {
    const Tick tick = connection->step / STEPS_PER_TICK;
    if (connection->state != CONNECTION_PLAYING || tick <= connection->sent_tick) {
        return;
    }
    connection->sent_tick = MAX(connection->sent_tick, tick - MIN(tick, CLOCK_SENT_TICKS));
    while (connection->sent_tick < tick) {
        clock_sync_sent(&connection->clock, ++connection->sent_tick, now);
    }
    const Tick whole = snapshot_reader_newest(connection->reader);
    Message message = {.kind = MESSAGE_INPUTS};
    message.inputs.tick = tick;
    message.inputs.acked_ago =
        whole != 0 && tick - whole < TICK_WINDOW ? (int32_t)(tick - whole) : -1;
    message.inputs.next_event = snapshot_reader_next_event(connection->reader);
    fill_inputs(connection, &message.inputs);
    connection_send(connection, &message);
}
