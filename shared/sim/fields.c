#include "shared/sim/fields.h"

#include "shared/base/hash.h"
#include "shared/sim/mode.h"

#include <string.h>

enum {
    FAR = 600000000, // beyond the largest map and the longest flight from its edge
    FAST = 1 << 21,  // beyond any top speed, per step
    SCORE = 1 << 30,
    VELOCITY_BLUR = UNIT_SHIFT - 3,
};

// ENTITY is defined anew for each table. Runs and demos store a field under the member's spelling,
// so one that is renamed must keep its old `name`.
#define FIELD(member, least, most, ...)                                                            \
    {                                                                                              \
        .name = #member, .offset = offsetof(ENTITY, member),                                       \
        .size = sizeof(((ENTITY *)NULL)->member), .low = (least), .high = (most), __VA_ARGS__      \
    }
#define JUMPS(member, least, most, ...) FIELD(member, least, most, .sent_to = __VA_ARGS__)
#define SWITCH(member, ...) JUMPS(member, 0, 1, __VA_ARGS__)
#define WHO(member, ...) JUMPS(member, NOBODY, MAX_PLAYERS - 1, __VA_ARGS__)
#define HABIT(how, bits, member, least, most, ...)                                                 \
    FIELD(member, least, most, .coding = DELTA_##how, .typical_bits = (bits),                      \
          .sent_to = __VA_ARGS__)
#define SERIAL(member, cycle, ...) HABIT(WRAPPING, 0, member, 0, (cycle)-1, __VA_ARGS__)
#define TIMER(how, bits, member, ...) HABIT(how, bits, member, 0, MAX_TIMER, __VA_ARGS__)
#define GROUP .starts_group = true
#define TABLE(list)                                                                                \
    { list, COUNT_OF(list) }

// clang-format off
#define ENTITY Stage
static const Field STAGE[] = {
    JUMPS(mode, 0, MODE_ID_LIMIT - 1, TO_ALL, GROUP),
    JUMPS(phase, 0, PHASE_RESULTS, TO_ALL),
    TIMER(COUNTDOWN, 8, timer, TO_ALL),
    TIMER(COUNTUP, 8, clock, TO_ALL),
    HABIT(SMALL, 0, matches, 0, SCORE, TO_ALL),
    HABIT(SMALL, 0, round, 0, SCORE, TO_ALL),
    WHO(winner, TO_ALL),
    JUMPS(winning_team, 0, TEAM_BLUE, TO_ALL),
    HABIT(SMALL, 0, team_scores[TEAM_RED], -SCORE, SCORE, TO_ALL, GROUP),
    HABIT(SMALL, 0, team_scores[TEAM_BLUE], -SCORE, SCORE, TO_ALL),
    JUMPS(capture_lead, -SCORE, SCORE, TO_NOBODY),
};
_Static_assert(sizeof(Stage) == 52, "list every member of Stage");
#undef ENTITY

#define ENTITY Player
static const Field PLAYER[] = {
    HABIT(SMALL, 0, score, -SCORE, SCORE, TO_ALL, GROUP),
    HABIT(SMALL, 0, streak, 0, SCORE, TO_ALL),
    JUMPS(best_ms, 0, SCORE, TO_ALL, GROUP),
    SERIAL(generation, SERIAL_CYCLE, TO_ALL),
    SWITCH(bot, TO_ALL),
    JUMPS(stage, 0, MAX_STAGES - 1, TO_ALL),
    JUMPS(team, 0, TEAM_COUNT - 1, TO_ALL),
    JUMPS(stance, 0, STANCE_GHOST, TO_ALL),
    SWITCH(eliminated, TO_ALL),
    SWITCH(away, TO_ALL),
    JUMPS(granted.honours, 0, ALL_HONOURS, TO_ALL),
    JUMPS(granted.state, 0, AURA_COUNT - 1, TO_ALL),
    JUMPS(granted.status, 0, AURA_COUNT - 1, TO_ALL),
    TIMER(COUNTUP, 0, idle, TO_NOBODY),
};
_Static_assert(sizeof(Player) == 48, "list every member of Player");
#undef ENTITY

#define ENTITY Tee
#define AMMO(weapon) HABIT(SMALL, 0, arms.ammo[weapon], AMMO_UNLIMITED, 99, TO_OWNER)
#define STRUCK(word) JUMPS(dash.struck.words[word], INT32_MIN, INT32_MAX, TO_NOBODY)
static const Field TEE[] = {
    HABIT(SMALL, 13, velocity.x, -FAST, FAST, TO_ALL | TO_CLOSE, .dropped_bits = VELOCITY_BLUR),
    HABIT(GRAVITY, 13, velocity.y, -FAST, FAST, TO_ALL | TO_CLOSE, .dropped_bits = VELOCITY_BLUR),
    [TEE_FIELD_X] =
    HABIT(VELOCITY, 12, position.x, -FAR, FAR, TO_ALL | TO_CLOSE, .dropped_bits = QUANTISE_SHIFT),
    HABIT(VELOCITY, 12, position.y, -FAR, FAR, TO_ALL | TO_CLOSE, .dropped_bits = QUANTISE_SHIFT),
    HABIT(WRAPPING, 8, input.aim, 0, TURN - 1, TO_OTHERS, .dropped_bits = 5),

    JUMPS(input.move, -1, 1, TO_OTHERS, GROUP),
    SWITCH(air_jump_spent, TO_ALL),
    SWITCH(jump_ready, TO_OWNER),
    SERIAL(input.jump.presses, PRESS_CYCLE, TO_OWNER),

    JUMPS(hook.state, 0, HOOK_ON_TEE, TO_ALL, GROUP),
    HABIT(FROM_TEE, 19, hook.tip.x, -FAR, FAR, TO_ALL | TO_CLOSE, .dropped_bits = UNIT_SHIFT),
    HABIT(FROM_TEE, 19, hook.tip.y, -FAR, FAR, TO_ALL | TO_CLOSE, .dropped_bits = UNIT_SHIFT),
    JUMPS(hook.angle, 0, TURN - 1, TO_ALL | TO_CLOSE, .dropped_bits = 5),
    TIMER(COUNTUP, 1, hook.age, TO_ALL),
    WHO(hook.target, TO_ALL),
    JUMPS(hook.target_life, 0, SERIAL_CYCLE - 1, TO_ALL),
    HABIT(SMALL, 1, hook.lag, 0, LAG_MAX, TO_OWNER),
    SERIAL(input.hook.presses, PRESS_CYCLE, TO_OWNER),

    TIMER(COUNTDOWN, 3, arms.reload, TO_OWNER, GROUP),
    TIMER(COUNTDOWN, 5, arms.refill, TO_OWNER),
    SERIAL(arms.shots, SERIAL_CYCLE, TO_OWNER),
    SWITCH(arms.trigger, TO_OWNER),
    SERIAL(input.fire.presses, PRESS_CYCLE, TO_OWNER),
    AMMO(WEAPON_PISTOL),
    AMMO(WEAPON_SHOTGUN),
    AMMO(WEAPON_GRENADE),
    AMMO(WEAPON_LASER),
    AMMO(WEAPON_PULLER),

    JUMPS(state, 0, TEE_DEAD, TO_ALL, GROUP),
    SERIAL(life, SERIAL_CYCLE, TO_ALL),
    JUMPS(arms.in_hand, 0, WEAPON_COUNT - 1, TO_ALL),
    TIMER(COUNTUP, 1, dead_for, TO_ALL),
    TIMER(COUNTDOWN, 3, dash.left, TO_ALL),
    JUMPS(dash.angle, 0, TURN - 1, TO_ALL),
    TIMER(COUNTDOWN, 8, frozen, TO_ALL),
    SWITCH(deep_frozen, TO_ALL),
    SWITCH(solo, TO_ALL),
    SWITCH(spawn_overlap, TO_ALL),
    JUMPS(lap.state, 0, LAP_DONE, TO_ALL),
    TIMER(COUNTUP, 8, lap.clock, TO_ALL),
    HABIT(SMALL, 0, health, 0, 99, TO_OWNER),
    HABIT(SMALL, 0, armor, 0, 99, TO_OWNER),

    JUMPS(arms.wanted, 0, WEAPON_COUNT - 1, TO_OWNER, GROUP),
    JUMPS(arms.before_ninja, 0, WEAPON_COUNT - 1, TO_OWNER),
    JUMPS(arms.owned, 0, (1 << WEAPON_COUNT) - 1, TO_OWNER),
    AMMO(WEAPON_HAMMER),
    AMMO(WEAPON_NINJA),
    SERIAL(input.weapon_presses, PRESS_CYCLE, TO_OWNER),
    TIMER(COUNTDOWN, 10, arms.ninja_left, TO_OWNER),
    JUMPS(dash.speed_before, 0, FAST, TO_OWNER),
    HABIT(SMALL, 5, respawn_wait, 0, MAX_TIMER, TO_OWNER),
    WHO(killer, TO_OWNER),
    HABIT(SMALL, 10, fov, RATIO_ONE / 8, 8 * RATIO_ONE, TO_OWNER),
    JUMPS(lap.start_ns, 0, STEP_NS, TO_OWNER),
    JUMPS(lap.runners, 0, MAX_PLAYERS, TO_OWNER),
    JUMPS(lap.passed, 0, (1 << MAX_WAYPOINTS) - 1, TO_OWNER),
    JUMPS(checkpoint, 0, MARK_NUMBERS - 1, TO_OWNER),

    TIMER(COUNTDOWN, 0, alarm, TO_NOBODY),
    SWITCH(input.jump.held, TO_NOBODY),
    SWITCH(input.hook.held, TO_NOBODY),
    SWITCH(input.fire.held, TO_NOBODY),
    JUMPS(input.weapon, 0, WEAPON_COUNT - 1, TO_NOBODY),
    JUMPS(input.lag, 0, LAG_MAX, TO_NOBODY),
    STRUCK(0), STRUCK(1), STRUCK(2), STRUCK(3), STRUCK(4), STRUCK(5), STRUCK(6), STRUCK(7),
};
_Static_assert(sizeof(Tee) == 228, "list every member of Tee");
#undef ENTITY

// Shooter and shot are the identity, which travels beside the fields.
#define ENTITY Projectile
static const Field PROJECTILE[] = {
    JUMPS(weapon, 0, WEAPON_COUNT - 1, TO_ALL, GROUP),
    HABIT(SMALL, 23, origin.x, -FAR, FAR, TO_ALL, .dropped_bits = QUANTISE_SHIFT),
    HABIT(SMALL, 23, origin.y, -FAR, FAR, TO_ALL, .dropped_bits = QUANTISE_SHIFT),
    JUMPS(angle, 0, TURN - 1, TO_ALL),
    TIMER(COUNTUP, 2, age, TO_ALL),
    JUMPS(pellets, 1, (1 << PELLET_COUNT) - 1, TO_ALL, GROUP),
    SWITCH(orphan, TO_ALL),
    JUMPS(stage, 0, MAX_STAGES - 1, TO_ALL),
    JUMPS(reach, 0, 4000 * UNIT, TO_ALL),
    HABIT(SMALL, 0, bounces, 0, MAX_BOUNCES + 1, TO_ALL),
    JUMPS(team, 0, TEAM_BLUE, TO_NOBODY),
};
_Static_assert(sizeof(Projectile) == 48, "list every member of Projectile");
#undef ENTITY

#define ENTITY Flag
static const Field FLAG[] = {
    HABIT(SMALL, 13, velocity.x, -FAST, FAST, TO_ALL, .dropped_bits = VELOCITY_BLUR),
    HABIT(GRAVITY, 13, velocity.y, -FAST, FAST, TO_ALL, .dropped_bits = VELOCITY_BLUR),
    HABIT(VELOCITY, 16, position.x, -FAR, FAR, TO_ALL, .dropped_bits = QUANTISE_SHIFT),
    HABIT(VELOCITY, 16, position.y, -FAR, FAR, TO_ALL, .dropped_bits = QUANTISE_SHIFT),
    JUMPS(state, 0, FLAG_DROPPED, TO_ALL, GROUP),
    WHO(carrier, TO_ALL),
    TIMER(COUNTDOWN, 11, wait, TO_ALL),
};
_Static_assert(sizeof(Flag) == 28, "list every member of Flag");
#undef ENTITY

#define ENTITY Pickup
static const Field PICKUP[] = {
    TIMER(COUNTDOWN, 10, wait, TO_ALL),
};
#undef ENTITY

#define ENTITY Switch
static const Field SWITCH_LIST[] = {
    SWITCH(off, TO_ALL),
    TIMER(COUNTDOWN, 8, wait, TO_ALL),
};
#undef ENTITY

#define ENTITY Input
static const Field INPUT[] = {
    JUMPS(move, -1, 1, TO_NOBODY),
    JUMPS(aim, 0, TURN - 1, TO_NOBODY),
    SWITCH(jump.held, TO_NOBODY),
    SERIAL(jump.presses, PRESS_CYCLE, TO_NOBODY),
    SWITCH(hook.held, TO_NOBODY),
    SERIAL(hook.presses, PRESS_CYCLE, TO_NOBODY),
    SWITCH(fire.held, TO_NOBODY),
    SERIAL(fire.presses, PRESS_CYCLE, TO_NOBODY),
    JUMPS(weapon, 0, WEAPON_COUNT - 1, TO_NOBODY),
    SERIAL(weapon_presses, PRESS_CYCLE, TO_NOBODY),
    JUMPS(lag, 0, LAG_MAX, TO_NOBODY),
};
_Static_assert(sizeof(Input) == 28, "list every member of Input");
#undef ENTITY
// clang-format on

const FieldTable STAGE_FIELDS = TABLE(STAGE);
const FieldTable PLAYER_FIELDS = TABLE(PLAYER);
const FieldTable TEE_FIELDS = TABLE(TEE);
const FieldTable PROJECTILE_FIELDS = TABLE(PROJECTILE);
const FieldTable FLAG_FIELDS = TABLE(FLAG);
const FieldTable PICKUP_FIELDS = TABLE(PICKUP);
const FieldTable SWITCH_FIELDS = TABLE(SWITCH_LIST);
const FieldTable INPUT_FIELDS = TABLE(INPUT);

int32_t field_get(const Field *field, const void *entity) {
    const uint8_t *member = (const uint8_t *)entity + field->offset;
    if (field->size == 1) {
        return field->low < 0 && *member > INT8_MAX ? *member - (UINT8_MAX + 1) : *member;
    }
    int32_t value = 0;
    memcpy(&value, member, sizeof value);
    return value;
}

void field_set(const Field *field, void *entity, int32_t value) {
    uint8_t *member = (uint8_t *)entity + field->offset;
    if (field->size == 1) {
        *member = (uint8_t)value;
    } else {
        memcpy(member, &value, sizeof value);
    }
}

static uint64_t hash_entity(uint64_t hash, const FieldTable *table, int32_t id,
                            const void *entity) {
    hash = hash_add(hash, (uint64_t)id);
    for (int32_t i = 0; i < table->count; i++) {
        hash = hash_add(hash, (uint32_t)field_get(&table->fields[i], entity));
    }
    return hash;
}

uint64_t state_hash(const State *state, const Map *map) {
    uint64_t hash = hash_add(state->seed, state->step);
    FOR_EACH_ID (stage, state->stage_ids) {
        hash = hash_entity(hash, &STAGE_FIELDS, stage, &state->stages[stage]);
        for (int32_t i = 0; i < map->flags.count; i++) {
            hash = hash_entity(hash, &FLAG_FIELDS, i, &state->flags[stage][i]);
        }
        for (int32_t i = 0; i < map->pickups.count; i++) {
            hash = hash_entity(hash, &PICKUP_FIELDS, i, &state->pickups[stage][i]);
        }
        for (int32_t i = 0; i < map->marks.switch_count; i++) {
            hash = hash_entity(hash, &SWITCH_FIELDS, i, &state->switches[stage][i]);
        }
    }
    FOR_EACH_ID (id, state->player_ids) {
        hash = hash_entity(hash, &PLAYER_FIELDS, id, &state->players[id]);
        hash = hash_entity(hash, &TEE_FIELDS, id, &state->tees[id]);
    }
    for (int32_t i = 0; i < state->projectile_count; i++) {
        const Projectile *projectile = &state->projectiles[i];
        hash = hash_entity(hash, &PROJECTILE_FIELDS, projectile_identity(projectile), projectile);
    }
    return hash;
}
