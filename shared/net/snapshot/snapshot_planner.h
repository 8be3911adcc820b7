// Decides what goes into one client's next snapshot.
#pragma once

#include "shared/net/snapshot/client_interest.h"
#include "shared/net/snapshot/snapshot_format.h"

// The records that a client has at one tick, as entries of the history's frames.
typedef struct {
    Tick tick;
    LIST(FrameEntry) entries;
} ClientBaseline;

typedef struct {
    SnapshotOperation operation;
    RecordKey key;
    int32_t baseline_index; // of its entry or, for a new entity, of the entry after it
    int32_t result_index;   // of its entry in the resulting baseline
    EncodedDelta delta;
    bool withheld;      // a new entity that is left for a later snapshot
    int64_t defer_rank; // the highest are deferred first; negative for never
} PlannedChange;

// A zeroed one is ready for use.
typedef struct {
    LIST(PlannedChange) changes; // sorted by key
    LIST(PlannedChange *) queue;
} SnapshotPlan;

// Plans the changes from `baseline` to the history's newest tick, in about `budget` bits. `result`
// gets the records that the client will then have.
void snapshot_plan_make(SnapshotPlan *plan, SnapshotHistory *history,
                        const ClientInterest *interest, const ClientBaseline *baseline,
                        int32_t budget, ClientBaseline *result);

void snapshot_plan_release(SnapshotPlan *plan);
