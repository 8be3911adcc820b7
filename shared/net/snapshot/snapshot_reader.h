// A client's stream of snapshots: gathers their parts and applies them to their baselines.
#pragma once

#include "shared/net/snapshot/snapshot_format.h"

typedef struct {
    const SnapshotFrame *records;
    bool complete; // otherwise a part was lost, and the entries that it covered are as if deferred
    Seconds at;    // when its first part arrived
    const Event *events; // those that are new, in order
    int32_t event_count;
} Snapshot;

// The snapshot lasts for the call. Ticks only rise: one that was overtaken is never handed over.
typedef void SnapshotHandler(void *context, const Snapshot *snapshot);

typedef struct SnapshotReader SnapshotReader;

// Snapshots before `first_tick` are ignored.
SnapshotReader *snapshot_reader_create(Tick first_tick);
void snapshot_reader_destroy(SnapshotReader *reader);

// The whole of a part's tick.
Tick snapshot_reader_tick_of(const SnapshotReader *reader, const SnapshotMessage *part);

// False if the part cannot be decoded, which no loss or reordering causes.
bool snapshot_reader_take(SnapshotReader *reader, const SnapshotMessage *part, Seconds at,
                          SnapshotHandler *handle, void *context);

// What to acknowledge: the newest whole snapshot, or 0, and the first event that is lacking.
Tick snapshot_reader_newest(const SnapshotReader *reader);
int32_t snapshot_reader_next_event(const SnapshotReader *reader);

// The ledger of a tick that was handed over within the last SNAPSHOT_HISTORY_TICKS, or NULL.
const SnapshotFrame *snapshot_reader_frame(const SnapshotReader *reader, Tick tick);

const RecordSchemas *snapshot_reader_schemas(const SnapshotReader *reader);
