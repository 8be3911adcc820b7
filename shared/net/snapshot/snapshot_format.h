// The body of a snapshot part, as its writer and reader share it:
//
//   first part    the events
//   other parts   how many of the baseline's entries the earlier parts cover
//   then          operations in order of key, up to an OPERATION_END
//
// Each operation but the end says how many of the baseline's entries before it are unchanged. Those
// after the last part's last operation are unchanged too.
#pragma once

#include "shared/net/protocol/message.h"
#include "shared/net/snapshot/snapshot_frame.h"

enum {
    MAX_SENT_EVENTS = 256,
    MAX_FRAME_ENTRIES = 1 << 15,
    OLDEST_EVENT_STEPS = 4 * STEPS_PER_SECOND
};

// Most frequent first. All but CREATE and END apply to the baseline's next entry.
typedef enum {
    OPERATION_UPDATE, // a record follows
    OPERATION_CREATE, // a key and a record follow
    OPERATION_DESTROYED,
    OPERATION_END,
    OPERATION_OUT_OF_VIEW,
    OPERATION_DEFERRED, // it changed but did not fit, so the client's values are out of date
} SnapshotOperation;

int32_t code_unchanged(BitStream *stream, int32_t count);
SnapshotOperation code_operation(BitStream *stream, SnapshotOperation operation);
RecordKey code_key(BitStream *stream, RecordKey key);

// `step` is the snapshot's. Positions are rounded to whole units. When reading, zero the event
// first.
void code_event(BitStream *stream, Event *event, uint32_t step);
