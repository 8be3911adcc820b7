// The body of a snapshot part, as its writer and reader share it:
//
//   first part    the events
//   other parts   how many of the baseline's entries the earlier parts cover
//   then          operations in order of key, up to an OPERATION_END
//
// Each operation but the end says how many of the baseline's entries before it are unchanged. Those
// after the last part's last operation are unchanged too.
#pragma once

#include "net/message.h"

enum {
    MAX_SENT_EVENTS = 256,
    MAX_LEDGER_ENTRIES = 1 << 15,
    OLDEST_EVENT_STEPS = 4 * STEPS_PER_SECOND
};

// Most frequent first. All but CREATE and END concern the baseline's next entry.
typedef enum {
    OPERATION_UPDATE, // a record follows
    OPERATION_CREATE, // a key and a record follow
    OPERATION_DESTROYED,
    OPERATION_END,
    OPERATION_OUT_OF_VIEW,
    OPERATION_DEFERRED, // it changed, but there was no room: the old values are no sample of now
} Operation;

int32_t code_unchanged(Stream *stream, int32_t count);
Operation code_operation(Stream *stream, Operation operation);
RecordKey code_key(Stream *stream, RecordKey key);

// `step` is the snapshot's. Positions arrive in whole units, and a reader's event starts zeroed.
void code_event(Stream *stream, Event *event, uint32_t step);
