// The server's snapshot frames of the last ticks. Each is packed once, and shared by the snapshot
// writers of all clients.
#pragma once

#include "shared/net/snapshot/interest_index.h"
#include "shared/net/snapshot/snapshot_frame.h"
#include "shared/sim/tee_grid.h"

// Decides which clients receive a record. There is one for each entry of the newest frame.
typedef struct {
    StageId stage;
    PlayerId owner; // of a tee or projectile; otherwise NOBODY
    bool public;    // sent to the whole stage, wherever it is
    Vec position;
    const IdSet *only_for; // the players whose clients need it; NULL for no such limit
    Tick unchanged_since;
    // Caches the record's last encoded delta, which most other clients need too.
    int32_t coded_ago, coded_bits, coded_offset;
} RecordVisibility;

typedef LIST(RecordVisibility) RecordVisibilityList;

typedef struct {
    RecordSchemas schemas;
    Tick tick;
    SnapshotFrame frames[SNAPSHOT_HISTORY_TICKS]; // by tick
    RecordVisibilityList visibility, earlier_visibility;
    LIST(uint8_t) deltas;
    InterestIndex interest_index; // of the newest frame
    TeeGrid grid;
    IdSet close_to[MAX_PLAYERS];
} SnapshotHistory;

// A delta, ready to append to a bit stream. Valid until the next snapshot_history_add.
typedef struct {
    int32_t offset; // in SnapshotHistory.deltas
    int32_t bits;
} EncodedDelta;

SnapshotHistory *snapshot_history_create(void);
void snapshot_history_destroy(SnapshotHistory *history);

// Packs the state of a new tick. `seats` gives, by PlayerId, the client's seat that controls each
// player, or NO_SEAT.
void snapshot_history_add(SnapshotHistory *history, const State *state, const Map *map,
                          const Rules *rules, const int8_t *seats);

static inline const SnapshotFrame *snapshot_history_newest(const SnapshotHistory *history) {
    return &history->frames[history->tick % SNAPSHOT_HISTORY_TICKS];
}

// Encodes entry `index` of the newest frame as a delta from `base`, which is an entry of a frame
// that is still kept, or NULL for no baseline.
EncodedDelta snapshot_history_encode(SnapshotHistory *history, int32_t index,
                                     const FrameEntry *base);
