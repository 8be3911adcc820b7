// The records of one tick, in order of key: all of them on the server, those in view on a client.
#pragma once

#include "base/memory.h"
#include "net/record.h"
#include "sim/tuning.h"

typedef uint32_t Tick; // the state after STEPS_PER_TICK times that many steps; never 0

enum { MAX_SEATS = 4, NO_SEAT = -1, LEDGER_TICKS = 32 };

// A record's type above a 16-bit id, which is made of two numbers for these types:
//   own tee     seat, player        flag    stage, index
//   projectile  shooter, shot       pickup  stage, index        switch  stage, number
typedef uint32_t RecordKey;

static inline RecordKey record_key(RecordType type, int32_t id) {
    return (RecordKey)type << 16 | (RecordKey)id;
}

static inline RecordType key_type(RecordKey key) {
    return (RecordType)(key >> 16);
}

static inline int32_t key_id(RecordKey key) {
    return (int32_t)(key & UINT16_MAX);
}

typedef struct {
    RecordKey key;
    Tick tick;      // that its values are of; an earlier one than the ledger's if it was deferred
    int32_t offset; // in `values`
} Entry;

// A zeroed one is empty.
typedef struct {
    Tick tick;
    LIST(Entry) entries;
    LIST(int32_t) values;
} Ledger;

void ledger_clear(Ledger *ledger, Tick tick);
void ledger_release(Ledger *ledger);

// Keys must rise. Returns room for the record's values, which lasts until the next call.
int32_t *ledger_add(Ledger *ledger, const Schemas *schemas, RecordKey key, Tick tick);

bool ledger_has(const Ledger *ledger, RecordKey key);

static inline const int32_t *ledger_values(const Ledger *ledger, const Entry *entry) {
    return &ledger->values.items[entry->offset];
}

// Replaces `state` by what the ledger tells, and sets each seat's player or NOBODY. Tees that it
// leaves out are absent. False if it cannot be a state of this map; `state` is then empty.
bool ledger_to_state(const Ledger *ledger, const Schemas *schemas, const Map *map, State *state,
                     PlayerId seats[MAX_SEATS]);
