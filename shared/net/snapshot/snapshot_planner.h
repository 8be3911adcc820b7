// Decides what goes into one client's next snapshot.
#pragma once

#include "shared/net/snapshot/client_interest.h"
#include "shared/net/snapshot/snapshot_format.h"

// The records that a client has as of one tick, as entries of the catalog's ledgers.
typedef struct {
    Tick tick;
    LIST(FrameEntry) entries;
} ClientBaseline;

typedef struct {
    SnapshotOperation operation;
    RecordKey key;
    int32_t baseline_index; // of its entry, or for a new one of the entry after it
    int32_t held_index;     // of its entry in the new holding
    EncodedDelta delta;
    bool withheld;    // a new entity that has to wait
    int64_t patience; // the most patient wait first; negative for one that never does
} PlannedChange;

// A zeroed one is ready for use.
typedef struct {
    LIST(PlannedChange) changes; // in order of key
    LIST(PlannedChange *) queue;
} SnapshotPlan;

// Plans the way from `baseline` to the catalog's newest tick in about `budget` bits, and puts in
// `holding` where it leads.
void snapshot_plan_make(SnapshotPlan *plan, SnapshotHistory *snapshot_history,
                        const ClientInterest *interest, const ClientBaseline *baseline,
                        int32_t budget, ClientBaseline *holding);

void snapshot_plan_release(SnapshotPlan *plan);
