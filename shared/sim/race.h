// The race rules that the server and the client also need.
#pragma once

#include "shared/sim/state.h"
#include "shared/sim/tuning.h"

// An unfinished attempt that is shorter than this is neither counted nor stored.
enum { MIN_ATTEMPT_STEPS = STEPS_PER_SECOND };

// Whether the racers there share one clock.
static inline bool race_stage_is_team(const State *state, StageId stage) {
    return stage != MAIN_STAGE && state->stages[stage].practice != PRACTICE_OWN_CLOCKS;
}

// Who races together with this player. On a team's stage that is race_stage_team, so it may be
// empty for a spectator. On any other it is the player alone.
IdList race_team(const State *state, PlayerId id);
// Everyone on the stage but its spectators.
IdList race_stage_team(const State *state, StageId stage);

// A bit for each stage that is a race.
uint64_t race_stages(const State *state);

// Whether those on a race stage also see the tees of the other race stages.
static inline bool race_shows_other_stages(const Map *map, const Stage *stage) {
    return map->settings.show_others != 0 || stage->practice != PRACTICE_OFF;
}

// A waypoint's bit in Lap.passed. Waypoints are numbered from 1.
static inline int32_t waypoint_bit(int32_t number) {
    return 1 << CLAMP(number - 1, 0, MAX_WAYPOINTS - 1);
}

static inline bool lap_is_timed(const Lap *lap) {
    return lap->state == LAP_RUNNING || lap->state == LAP_ARRIVED;
}

static inline int64_t steps_to_ns(int64_t steps) {
    return steps * 1000000000 / STEPS_PER_SECOND;
}

// What a lap's clock showed, with its penalties and bonuses, `ns` into the last step. That is
// STEP_NS at its end.
static inline int64_t lap_time_ns(const Lap *lap, int32_t ns) {
    return steps_to_ns(lap->clock - 1 + lap->added) + ns - lap->start_ns;
}

// A frozen tee's timer is renewed only every `freeze_renewal` steps.
static inline void tee_freeze(const Rules *rules, Tee *tee, int32_t steps) {
    if (tee->frozen <= MAX(steps - rules->freeze_renewal, 0)) {
        tee->frozen = steps;
    }
}

static inline bool mark_is_recall(const Mark *mark) {
    return mark->kind == MARK_RECALL || mark->kind == MARK_STILL_RECALL;
}

static inline bool mark_is_teleporter(const Mark *mark) {
    return mark->kind == MARK_TELEPORT || mark->kind == MARK_STILL_TELEPORT || mark_is_recall(mark);
}

// What stands for that weapon in a race.
static inline Weapon race_weapon(Weapon weapon) {
    return weapon == WEAPON_SHOTGUN ? WEAPON_PULLER : weapon;
}

// The weapon that a pickup gives in a race.
static inline Weapon race_pickup_weapon(const Spot *pickup) {
    return race_weapon(pickup->weapon);
}

// Equal for two sets of tunings exactly when they give the same laps. It is 0 for the defaults, and
// does not change when tunings are added or reordered.
uint64_t race_tunings_hash(const Tunings *tunings);
