// One client's stream of snapshots, on the server: what it was sent, and what it has acknowledged.
#pragma once

#include "shared/net/snapshot/client_interest.h"
#include "shared/net/snapshot/snapshot_format.h"

enum { SNAPSHOT_BUDGET = 3 * SNAPSHOT_BODY }; // bytes a tick, by default

typedef struct SnapshotWriter SnapshotWriter;

// Past `budget` bytes in a tick, far things that were told lately have to wait.
SnapshotWriter *snapshot_writer_create(int32_t budget);
void snapshot_writer_destroy(SnapshotWriter *snapshot_writer);

// Queues an event, to be repeated until it is acknowledged.
void snapshot_writer_add_event(SnapshotWriter *snapshot_writer, const Event *event);

// `tick` is the client's newest whole snapshot, and `next_event` the first event that it lacks.
void snapshot_writer_acknowledge(SnapshotWriter *snapshot_writer, Tick tick, int32_t next_event);

// Sends the catalog's newest tick. `message` comes with `inputs_ahead` and `clock` filled in.
void snapshot_writer_send(SnapshotWriter *snapshot_writer, SnapshotHistory *snapshot_history,
                          const ClientInterest *interest, Message *message, PacketSink sink,
                          PeerId peer);
