// The entity records of one tick, sorted by key: all of them on the server, those in view on a
// client.
#pragma once

#include "shared/base/memory.h"
#include "shared/net/protocol/seat.h"
#include "shared/net/protocol/tick.h"
#include "shared/net/snapshot/entity_record.h"
#include "shared/sim/tuning.h"

// A record's type above a 16-bit id, which is made of two numbers for these types:
//   own tee     seat, player        flag    stage, index
//   projectile  shooter, shot       pickup  stage, index        switch  stage, number
//   turret shot target, serial
typedef uint32_t RecordKey;

static inline RecordKey record_key(RecordType type, int32_t id) {
    return (RecordKey)type << 16 | (RecordKey)id;
}

static inline RecordType record_key_type(RecordKey key) {
    return (RecordType)(key >> 16);
}

static inline int32_t record_key_id(RecordKey key) {
    return (int32_t)(key & UINT16_MAX);
}

typedef struct {
    RecordKey key;
    Tick tick;      // of its values; earlier than the frame's if it was deferred
    int32_t offset; // in `values`
} FrameEntry;

// A zeroed one is empty.
typedef struct {
    Tick tick;
    LIST(FrameEntry) entries;
    LIST(int32_t) values;
} SnapshotFrame;

void snapshot_frame_clear(SnapshotFrame *frame, Tick tick);
void snapshot_frame_release(SnapshotFrame *frame);

// Add keys in ascending order. Returns room for the record's values, valid until the next call.
int32_t *snapshot_frame_add(SnapshotFrame *frame, const RecordSchemas *schemas, RecordKey key,
                            Tick tick);

bool snapshot_frame_has(const SnapshotFrame *frame, RecordKey key);

static inline const int32_t *snapshot_frame_values(const SnapshotFrame *frame,
                                                   const FrameEntry *entry) {
    return &frame->values.items[entry->offset];
}

// Replaces `state` with the frame's entities, and sets each seat's player or NOBODY. Tees that are
// not in the frame are absent. False if it is not a valid state of this map; `state` is then empty.
bool snapshot_frame_to_state(const SnapshotFrame *frame, const RecordSchemas *schemas,
                             const Map *map, State *state, PlayerId seats[MAX_SEATS]);
