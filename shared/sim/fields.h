// Each entity's members, listed once. These tables drive the state's hash, the snapshots and the
// recordings. Those store members by name, so a name that has been released stays.
#pragma once

#include "shared/sim/state.h"

#include <string.h>

// Delta coding: how a member is predicted from the last snapshot. Only the error is sent.
typedef enum {
    DELTA_NONE,      // no prediction: sent whole
    DELTA_SMALL,     // unchanged; the error usually fits in `typical_bits`
    DELTA_WRAPPING,  // the same, modulo its range, whose size is a power of two
    DELTA_GRAVITY,   // gains gravity, unless it is 0
    DELTA_VELOCITY,  // moves by the velocity two fields before it
    DELTA_FROM_TEE,  // coded relative to the tee's position
    DELTA_COUNTDOWN, // falls by 1 a step, to 0
    DELTA_COUNTUP,   // rises by 1 a step, unless it is 0
} DeltaCoding;

// Who is sent a member. One that is sent to nobody exists only on the server.
enum {
    TO_NOBODY = 0,
    TO_OWNER = 1,
    TO_OTHERS = 2,
    TO_ALL = TO_OWNER | TO_OTHERS,
    TO_CLOSE = 4, // again, at full precision, to players whom this tee may push or drag
    TO_RACE = 8,  // to all, in a record of its own that is left out while all of it is 0.
                  // Only races and maps with portals have such records
};

typedef struct {
    const char *name;
    uint16_t offset;
    uint8_t size;
    int32_t low, high;
    DeltaCoding coding;
    uint8_t typical_bits;
    uint8_t sent_to;
    uint8_t dropped_bits;    // low bits that TO_OTHERS leaves out
    bool starts_group;       // it and the fields after it usually change together
    bool hashed_unless_zero; // so that adding it has not moved the hash of a game without it
} Field;

typedef struct {
    const Field *fields;
    int32_t count;
} FieldTable;

extern const FieldTable STAGE_FIELDS, PLAYER_FIELDS, TEE_FIELDS, PROJECTILE_FIELDS, FLAG_FIELDS,
    PICKUP_FIELDS, SPAWNED_PICKUP_FIELDS, SWITCH_FIELDS, TURRET_SHOT_FIELDS, PAUSE_FIELDS,
    INPUT_FIELDS;

enum { TEE_FIELD_X = 2 }; // and y after it, for DELTA_FROM_TEE

static inline int32_t field_get(const Field *field, const void *entity) {
    const uint8_t *member = (const uint8_t *)entity + field->offset;
    if (field->size == 1) {
        return field->low < 0 && *member > INT8_MAX ? *member - (UINT8_MAX + 1) : *member;
    }
    int32_t value = 0;
    memcpy(&value, member, sizeof value);
    return value;
}

void field_set(const Field *field, void *entity, int32_t value);

uint64_t state_hash(const State *state, const Map *map);
