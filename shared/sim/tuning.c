#include "shared/sim/tuning.h"

#include <string.h>

// The compiler evaluates this; no fraction is left at run time.
#define THOUSANDTHS(value) ((int32_t)((value)*TUNING_SCALE + 0.5))
#define ROW(name, member, unit, default_value, min, max, description)                              \
    {#name,                                                                                        \
     description,                                                                                  \
     TUNING_UNIT_##unit,                                                                           \
     THOUSANDTHS(default_value),                                                                   \
     THOUSANDTHS(min),                                                                             \
     THOUSANDTHS(max),                                                                             \
     offsetof(Rules, member)},
#define PLAIN_ROW(name, ...) ROW(name, name, __VA_ARGS__)
#define WEAPON_ROW(name, weapon, member, ...) ROW(name, weapons[weapon].member, __VA_ARGS__)

// NOLINTNEXTLINE(bugprone-incorrect-roundings): none is negative
static const TuningInfo INFO[TUNING_COUNT] = {TUNING_LIST(PLAIN_ROW)
                                                  WEAPON_TUNING_LIST(WEAPON_ROW)};

// If this names an undeclared TUNING_, a weapon lacks its WEAPON_BASICS row in tuning_list.h.
#define REQUIRE_TUNINGS(NAME, name) _Static_assert(TUNING_##name##_damage >= 0, #name);
WEAPON_LIST(REQUIRE_TUNINGS)

const TuningInfo *tuning_info(TuningId id) {
    return &INFO[id];
}

Tunings tunings_default(void) {
    Tunings tunings;
    for (TuningId id = 0; id < TUNING_COUNT; id++) {
        tunings.values[id] = INFO[id].default_value;
    }
    return tunings;
}

static int32_t rounded(int64_t thousandths, int64_t numerator, int64_t denominator) {
    const int64_t divisor = denominator * TUNING_SCALE;
    return (int32_t)((thousandths * numerator + divisor / 2) / divisor);
}

int32_t tuning_in_step_units(TuningUnit unit, int32_t value) {
    const int64_t rate = STEPS_PER_SECOND;
    switch (unit) {
    case TUNING_UNIT_LENGTH:
        return rounded(value, UNIT, 1);
    case TUNING_UNIT_SPEED:
        return rounded(value, UNIT, rate);
    case TUNING_UNIT_ACCEL:
        return rounded(value, UNIT, rate * rate);
    case TUNING_UNIT_SPRING:
        return rounded(value, RATIO_ONE, rate * rate);
    case TUNING_UNIT_LOSS:
        return RATIO_ONE - rounded(value, RATIO_ONE, rate);
    case TUNING_UNIT_TIME:
        return rounded(value, rate, 1);
    case TUNING_UNIT_ANGLE:
        return rounded(value, (int64_t)TURN * 113, 710); // 710/113 is two pi
    case TUNING_UNIT_RATIO:
        return rounded(value, RATIO_ONE, 1);
    default:
        return rounded(value, 1, 1);
    }
}

Rules rules_from_tunings(const Tunings *tunings) {
    Rules rules = {0};
    for (TuningId id = 0; id < TUNING_COUNT; id++) {
        assert(tunings->values[id] >= INFO[id].min && tunings->values[id] <= INFO[id].max);
        const int32_t value = tuning_in_step_units(INFO[id].unit, tunings->values[id]);
        memcpy((char *)&rules + INFO[id].offset, &value, sizeof value);
    }
#define SET_DEFAULT(name, min, max, unit, default_value)                                           \
    rules.name = tuning_in_step_units(TUNING_UNIT_##unit, (default_value)*TUNING_SCALE);
    MAP_ONLY_TUNING_LIST(SET_DEFAULT)
    rules.slowdown_log2 = ratio_log2(rules.slowdown_factor);
    rules.fov_level_log2 = ratio_log2(rules.fov_level_factor);
    return rules;
}
