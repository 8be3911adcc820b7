// Reads a client's snapshots: reassembles their parts, and applies them to their baselines.
#pragma once

#include "shared/net/snapshot/snapshot_format.h"

typedef struct {
    const SnapshotFrame *records;
    bool complete;       // otherwise a part was lost, and its entries count as deferred
    Seconds at;          // when its first part arrived
    const Event *events; // those that are new, in order
    int32_t event_count;
} Snapshot;

// The snapshot is valid during the call. Ticks only increase: one that arrives out of order is
// dropped.
typedef void SnapshotHandler(void *context, const Snapshot *snapshot);

typedef struct SnapshotReader SnapshotReader;

// Snapshots before `first_tick` are ignored.
SnapshotReader *snapshot_reader_create(Tick first_tick);
void snapshot_reader_destroy(SnapshotReader *reader);

// A part's full tick, recovered from its low bits.
Tick snapshot_reader_tick_of(const SnapshotReader *reader, const SnapshotMessage *part);

// False if the part is malformed. Loss and reordering never cause that.
bool snapshot_reader_take(SnapshotReader *reader, const SnapshotMessage *part, Seconds at,
                          SnapshotHandler *handle, void *context);

// What to acknowledge: the newest complete snapshot, or 0, and the first missing event.
Tick snapshot_reader_newest(const SnapshotReader *reader);
int32_t snapshot_reader_next_event(const SnapshotReader *reader);

// The frame of a tick that was delivered within the last SNAPSHOT_HISTORY_TICKS, or NULL.
const SnapshotFrame *snapshot_reader_frame(const SnapshotReader *reader, Tick tick);

const RecordSchemas *snapshot_reader_schemas(const SnapshotReader *reader);
