// Writes one client's snapshots on the server, and tracks which it has acknowledged.
#pragma once

#include "shared/net/snapshot/client_interest.h"
#include "shared/net/snapshot/snapshot_format.h"

enum { SNAPSHOT_BUDGET = 3 * SNAPSHOT_BODY }; // bytes a tick, by default

typedef struct SnapshotWriter SnapshotWriter;

// Past `budget` bytes in a tick, entities that are far away or were sent recently are deferred.
SnapshotWriter *snapshot_writer_create(int32_t budget);
void snapshot_writer_destroy(SnapshotWriter *writer);

// Queues an event, to be repeated until it is acknowledged.
void snapshot_writer_add_event(SnapshotWriter *writer, const Event *event);

// `tick` is the client's newest complete snapshot, and `next_event` the first event that it lacks.
void snapshot_writer_acknowledge(SnapshotWriter *writer, Tick tick, int32_t next_event);

// Sends the history's newest tick. The caller fills in `inputs_ahead` and `clock` of `message`.
void snapshot_writer_send(SnapshotWriter *writer, SnapshotHistory *history,
                          const ClientInterest *interest, Message *message, PacketSink sink,
                          PeerId peer);
