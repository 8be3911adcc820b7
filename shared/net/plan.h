// Decides what goes into one client's next snapshot.
#pragma once

#include "net/snapshot_format.h"
#include "net/viewer.h"

// The records that a client has as of one tick, as entries of the catalog's ledgers.
typedef struct {
    Tick tick;
    LIST(Entry) entries;
} Holding;

typedef struct {
    Operation operation;
    RecordKey key;
    int32_t baseline_index; // of its entry, or for a new one of the entry after it
    int32_t held_index;     // of its entry in the new holding
    Coding coding;
    bool withheld;    // a new entity that has to wait
    int64_t patience; // the most patient wait first; negative for one that never does
} Change;

// A zeroed one is ready for use.
typedef struct {
    LIST(Change) changes; // in order of key
    LIST(Change *) queue;
} Plan;

// Plans the way from `baseline` to the catalog's newest tick in about `budget` bits, and puts in
// `holding` where it leads.
void plan_make(Plan *plan, Catalog *catalog, const Viewer *viewer, const Holding *baseline,
               int32_t budget, Holding *holding);

void plan_release(Plan *plan);
