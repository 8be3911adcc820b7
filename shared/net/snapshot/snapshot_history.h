// The server's records of the last ticks. They are packed once, and shared by every client's feed.
#pragma once

#include "shared/net/snapshot/interest_index.h"
#include "shared/net/snapshot/snapshot_frame.h"
#include "shared/sim/tee_grid.h"

// Beside each entry of the newest ledger: what decides who is told it.
typedef struct {
    StageId stage;
    PlayerId owner; // of a tee or projectile; otherwise NOBODY
    bool public;    // to the whole stage, wherever it is
    Vec position;
    const IdSet *only_for; // the players whose clients need it; NULL for no such limit
    Tick unchanged_since;
    // The last coding of its change, which most other clients need too.
    int32_t coded_ago, coded_bits, coded_offset;
} RecordVisibility;

typedef LIST(RecordVisibility) RecordVisibilityList;

typedef struct {
    RecordSchemas schemas;
    Tick tick;
    SnapshotFrame frames[SNAPSHOT_HISTORY_TICKS]; // by tick
    RecordVisibilityList visibility, earlier_visibility;
    LIST(uint8_t) deltas;
    InterestIndex interest_index; // of the newest
    TeeGrid grid;
    IdSet close_to[MAX_PLAYERS];
} SnapshotHistory;

// A change, ready to append to a stream. It lasts until the next snapshot_history_add.
typedef struct {
    int32_t offset; // in `codings`
    int32_t bits;
} EncodedDelta;

SnapshotHistory *snapshot_history_create(void);
void snapshot_history_destroy(SnapshotHistory *snapshot_history);

// Takes in the state of a new tick. `seats` says, by PlayerId, which seat of some client controls
// each player, or NO_SEAT.
void snapshot_history_add(SnapshotHistory *snapshot_history, const State *state, const Map *map,
                          const Rules *rules, const int8_t *seats);

static inline const SnapshotFrame *
snapshot_history_newest(const SnapshotHistory *snapshot_history) {
    return &snapshot_history->frames[snapshot_history->tick % SNAPSHOT_HISTORY_TICKS];
}

// The newest ledger's entry at `index` as a change from `base`, an entry of an earlier ledger that
// is still kept, or from nothing if that is NULL.
EncodedDelta snapshot_history_encode(SnapshotHistory *snapshot_history, int32_t index,
                                     const FrameEntry *base);
