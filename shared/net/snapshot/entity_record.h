// A record is an entity as one audience receives it: a row of quantised numbers. This packs
// records, and delta-codes one against another.
#pragma once

#include "shared/net/transport/bit_stream.h"
#include "shared/sim/fields.h"

// In the order that snapshots list them.
typedef enum {
    RECORD_STAGE,
    RECORD_PLAYER,
    RECORD_OWN_TEE, // exact, for the client that predicts it
    RECORD_TEE,     // as others see it
    RECORD_PROJECTILE,
    RECORD_FLAG,
    RECORD_PICKUP,    // only while it waits to respawn
    RECORD_SWITCH,    // only while it is off or about to flip
    RECORD_CLOSE_TEE, // makes a RECORD_TEE's motion exact, for prediction alone
    RECORD_SPAWNED_PICKUP,
    RECORD_RACE_TEE,        // what a race map adds to a tee, if anything
    RECORD_RACE_PROJECTILE, // likewise
    RECORD_TURRET_SHOT,
    RECORD_PAUSE, // once the game has been paused on this map
    RECORD_TYPE_COUNT
} RecordType;

enum { MAX_COLUMNS = 64, MAX_RECORD_BYTES = MAX_COLUMNS * 9 };

typedef struct {
    const Field *field;
    int32_t blur, typical, low, high; // `blur` is the low bits dropped; the rest apply after that
    int32_t partner;                  // the column that its predictor uses
    int32_t group_end;                // for the first column of a group, the one after the last
} RecordColumn;

typedef struct {
    const char *name; // stored in demos, like its fields' names: do not change it
    int32_t count;
    RecordColumn columns[MAX_COLUMNS];
    int32_t blank[MAX_COLUMNS]; // the base for a new entity
} RecordSchema;

typedef struct {
    RecordSchema of[RECORD_TYPE_COUNT];
} RecordSchemas;

void record_schemas_init(RecordSchemas *schemas);

// Timers are packed as the step at which they end or began, so a record is unchanged while they
// run.
void entity_record_pack(const RecordSchema *schema, const void *entity, uint32_t step,
                        int32_t *values);
void entity_record_unpack(const RecordSchema *schema, const int32_t *values, uint32_t step,
                          void *entity);

// Whether all its members in that schema are 0.
bool entity_record_is_blank(const RecordSchema *schema, const void *entity);

// The earlier record that a delta is relative to.
typedef struct {
    const int32_t *values; // NULL if the receiver has never had it
    int32_t steps_ago;
} RecordBase;

// `step` is the record's own. Every value that is read is within its field's range.
void entity_record_write(BitStream *stream, const RecordSchema *schema, RecordBase base,
                         uint32_t step, const int32_t *values);
void entity_record_read(BitStream *stream, const RecordSchema *schema, RecordBase base,
                        uint32_t step, int32_t *values);
