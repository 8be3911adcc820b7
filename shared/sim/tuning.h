// Tunings are what a host sets and the server sends: thousandths of per-second units.
// Rules are the same figures converted once to what a step computes with.
#pragma once

#include "shared/map/map.h"
#include "shared/sim/fixed.h"
#include "shared/sim/ids.h"
#include "shared/sim/tuning_list.h"

enum {
    TICKS_PER_SECOND = 30,
    STEPS_PER_TICK = 2,
    STEPS_PER_SECOND = TICKS_PER_SECOND * STEPS_PER_TICK,
    TUNING_SCALE = 1000,
};

typedef enum {
    TUNING_UNIT_LENGTH, // u, to Fixed
    TUNING_UNIT_SPEED,  // u/s, to Fixed per step
    TUNING_UNIT_ACCEL,  // u/s², to Fixed per step per step
    TUNING_UNIT_SPRING, // 1/s², to a Ratio per step per step
    TUNING_UNIT_LOSS,   // fraction of speed lost a second, to the Ratio kept in a step
    TUNING_UNIT_TIME,   // s, to steps
    TUNING_UNIT_ANGLE,  // radians, to Angle
    TUNING_UNIT_RATIO,
    TUNING_UNIT_NUMBER,
} TuningUnit;

#define TUNING_ID(name, ...) TUNING_##name,
typedef enum { TUNING_LIST(TUNING_ID) WEAPON_TUNING_LIST(TUNING_ID) TUNING_COUNT } TuningId;
#undef TUNING_ID

typedef struct {
    int32_t values[TUNING_COUNT];
} Tunings;

typedef struct {
    const char *name, *description;
    TuningUnit unit;
    int32_t default_value, min, max;
    size_t offset; // in Rules
} TuningInfo;

typedef struct {
    int32_t damage, reload, at_spawn, refill, life;
    Fixed speed, fall;
} WeaponRules;

#define TUNING_MEMBER(name, ...) int32_t name;
typedef struct Rules {
    TUNING_LIST(TUNING_MEMBER)
    MAP_ONLY_TUNING_LIST(TUNING_MEMBER) // see map_rules.h
    WeaponRules weapons[WEAPON_COUNT];
    Ratio slowdown_log2, fov_level_log2;
    const struct Rules *const *of_player; // by PlayerId; NULL if all play alike
} Rules;
#undef TUNING_MEMBER

// The rules for one player's tee, which a mod may have changed: see player_tunings.h.
static inline const Rules *rules_for(const Rules *rules, PlayerId id) {
    return rules->of_player != NULL && id != NOBODY ? rules->of_player[id] : rules;
}

const TuningInfo *tuning_info(TuningId id);
Tunings tunings_default(void);

// Every value must be within its limits.
Rules rules_from_tunings(const Tunings *tunings);

// From thousandths of a per-second unit.
int32_t tuning_in_step_units(TuningUnit unit, int32_t value);

// From whole units a second, or a second squared.
static inline Fixed speed_per_step(int32_t speed) {
    return int_mul_div(speed, UNIT, STEPS_PER_SECOND);
}

static inline Fixed accel_per_step(int32_t accel) {
    return int_mul_div(accel, UNIT, STEPS_PER_SECOND * STEPS_PER_SECOND);
}
