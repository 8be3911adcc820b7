// Each entity's members, listed once. These tables drive the state's hash, the snapshots and the
// recordings. Those store members by name, so a name that has been released stays.
#pragma once

#include "shared/sim/state.h"

// What a member tends to do between snapshots, which tells the wire what to expect.
typedef enum {
    DELTA_NONE,      // takes any value in its range
    DELTA_SMALL,     // changes by a little; `typical` is how many bits that takes
    DELTA_WRAPPING,  // drifts round its range, whose size is a power of two
    DELTA_GRAVITY,   // drifts as gravity does, unless it is 0
    DELTA_VELOCITY,  // drifts by the velocity two fields before it
    DELTA_FROM_TEE,  // jumps to somewhere near the tee's position
    DELTA_COUNTDOWN, // falls by 1 a step, to 0
    DELTA_COUNTUP,   // rises by 1 a step, unless it is 0
} DeltaCoding;

// Who is told a member. One that is told to nobody exists only on the server.
enum {
    TO_NOBODY = 0,
    TO_OWNER = 1,
    TO_OTHERS = 2,
    TO_ALL = TO_OWNER | TO_OTHERS,
    TO_CLOSE = 4, // once more, exactly, to those whose tee this one may push or drag
};

typedef struct {
    const char *name;
    uint16_t offset;
    uint8_t size;
    int32_t low, high;
    DeltaCoding coding;
    uint8_t typical_bits;
    uint8_t sent_to;
    uint8_t dropped_bits; // how many low bits others are not told
    bool starts_group;    // it and those after it seldom change apart
} Field;

typedef struct {
    const Field *fields;
    int32_t count;
} FieldTable;

extern const FieldTable STAGE_FIELDS, PLAYER_FIELDS, TEE_FIELDS, PROJECTILE_FIELDS, FLAG_FIELDS,
    PICKUP_FIELDS, SWITCH_FIELDS, INPUT_FIELDS;

enum { TEE_FIELD_X = 2 }; // and y after it, for DELTA_FROM_TEE

int32_t field_get(const Field *field, const void *entity);
void field_set(const Field *field, void *entity, int32_t value);

uint64_t state_hash(const State *state, const Map *map);
