#include "shared/sim/fields.h"

#include "shared/base/hash.h"
#include "shared/sim/mode.h"

#include <string.h>

enum {
    LOW = LOWEST_COORDINATE,
    HIGH = HIGHEST_COORDINATE,
    FAST = 1 << 21, // beyond any top speed, per step
    SCORE = 1 << 30,
    VELOCITY_BLUR = UNIT_SHIFT - 3,
};

// ENTITY is defined anew for each table. Runs and demos store a field under the member's spelling,
// so one that is renamed must keep its old `name`.
#define FIELD(member, min, max, ...)                                                               \
    {                                                                                              \
        .name = #member, .offset = offsetof(ENTITY, member),                                       \
        .size = sizeof(((ENTITY *)NULL)->member), .low = (min), .high = (max), __VA_ARGS__         \
    }
#define PLAIN(member, min, max, ...) FIELD(member, min, max, .sent_to = __VA_ARGS__)
#define BOOLEAN(member, ...) PLAIN(member, 0, 1, __VA_ARGS__)
#define PLAYER_ID(member, ...) PLAIN(member, NOBODY, MAX_PLAYERS - 1, __VA_ARGS__)
#define DELTA(kind, bits, member, min, max, ...)                                                   \
    FIELD(member, min, max, .coding = DELTA_##kind, .typical_bits = (bits), .sent_to = __VA_ARGS__)
#define SERIAL(member, cycle, ...) DELTA(WRAPPING, 0, member, 0, (cycle)-1, __VA_ARGS__)
#define TIMER(kind, bits, member, ...) DELTA(kind, bits, member, 0, MAX_TIMER, __VA_ARGS__)
#define GROUP .starts_group = true
#define TABLE(list)                                                                                \
    { list, COUNT_OF(list) }

// clang-format off
#define ENTITY Stage
static const Field STAGE[] = {
    PLAIN(mode, 0, MODE_ID_LIMIT - 1, TO_ALL, GROUP),
    PLAIN(phase, 0, PHASE_LOBBY, TO_ALL),
    TIMER(COUNTDOWN, 8, timer, TO_ALL),
    TIMER(COUNTUP, 8, clock, TO_ALL),
    DELTA(SMALL, 0, matches, 0, SCORE, TO_ALL),
    DELTA(SMALL, 0, round, 0, SCORE, TO_ALL),
    PLAYER_ID(winner, TO_ALL),
    PLAIN(winning_team, 0, TEAM_BLUE, TO_ALL),
    DELTA(SMALL, 0, team_scores[TEAM_RED], -SCORE, SCORE, TO_ALL, GROUP),
    DELTA(SMALL, 0, team_scores[TEAM_BLUE], -SCORE, SCORE, TO_ALL),
    DELTA(SMALL, 0, captures[TEAM_RED], 0, SCORE, TO_ALL),
    DELTA(SMALL, 0, captures[TEAM_BLUE], 0, SCORE, TO_ALL),
    PLAIN(lesson.id, 0, LESSON_COUNT, TO_ALL, GROUP, .hashed_unless_zero = true),
    TIMER(COUNTUP, 8, lesson.age, TO_ALL, .hashed_unless_zero = true),
    PLAIN(lesson.successes, 0, UINT8_MAX, TO_ALL, .hashed_unless_zero = true),
    PLAIN(lesson.failures, 0, UINT8_MAX, TO_ALL, .hashed_unless_zero = true),
    PLAIN(lesson.done_for, 0, UINT8_MAX, TO_ALL, .hashed_unless_zero = true),
    BOOLEAN(lesson.missed_move, TO_ALL, .hashed_unless_zero = true),
    PLAIN(capture_lead, -SCORE, SCORE, TO_NOBODY),
    PLAIN(lock, 0, STAGE_LOCKED_BY_SERVER, TO_NOBODY),
    PLAIN(generation, 0, UINT8_MAX, TO_NOBODY),
    PLAIN(practice, 0, PRACTICE_OWN_CLOCKS, TO_ALL, .hashed_unless_zero = true),
};
_Static_assert(sizeof(Stage) == 76, "list every member of Stage");
#undef ENTITY

#define ENTITY Player
static const Field PLAYER[] = {
    DELTA(SMALL, 0, score, -SCORE, SCORE, TO_ALL, GROUP),
    DELTA(SMALL, 0, streak, 0, SCORE, TO_ALL),
    PLAIN(best_ms, 0, SCORE, TO_ALL, GROUP),
    SERIAL(generation, SERIAL_CYCLE, TO_ALL),
    BOOLEAN(bot, TO_ALL),
    PLAIN(stage, 0, MAX_STAGES - 1, TO_ALL),
    PLAIN(team, 0, TEAM_COUNT - 1, TO_ALL),
    PLAIN(stance, 0, STANCE_GHOST, TO_ALL),
    BOOLEAN(eliminated, TO_ALL),
    BOOLEAN(away, TO_ALL),
    BOOLEAN(ready, TO_ALL),
    PLAIN(granted.honours, 0, ALL_HONOURS, TO_ALL),
    PLAIN(granted.state, 0, AURA_COUNT - 1, TO_ALL),
    PLAIN(granted.status, 0, AURA_COUNT - 1, TO_ALL),
    TIMER(COUNTUP, 0, idle, TO_NOBODY),
    BOOLEAN(pinned, TO_NOBODY),
    BOOLEAN(visitor, TO_NOBODY),
    PLAIN(zoom, MIN_ZOOM, MAX_ZOOM, TO_ALL, .hashed_unless_zero = true),
    PLAIN(lesson_try, 0, TRY_MOVE_MADE, TO_NOBODY, .hashed_unless_zero = true),
};
_Static_assert(sizeof(Player) == 56, "list every member of Player");
#undef ENTITY

#define ENTITY Tee
#define AMMO(weapon) DELTA(SMALL, 0, arms.ammo[weapon], AMMO_UNLIMITED, 99, TO_OWNER)
#define STRUCK(word) PLAIN(dash.struck.words[word], INT32_MIN, INT32_MAX, TO_NOBODY)
static const Field TEE[] = {
    DELTA(SMALL, 13, velocity.x, -FAST, FAST, TO_ALL | TO_CLOSE, .dropped_bits = VELOCITY_BLUR),
    DELTA(GRAVITY, 13, velocity.y, -FAST, FAST, TO_ALL | TO_CLOSE, .dropped_bits = VELOCITY_BLUR),
    [TEE_FIELD_X] =
    DELTA(VELOCITY, 12, position.x, LOW, HIGH, TO_ALL | TO_CLOSE, .dropped_bits = QUANTISE_SHIFT),
    DELTA(VELOCITY, 12, position.y, LOW, HIGH, TO_ALL | TO_CLOSE, .dropped_bits = QUANTISE_SHIFT),
    DELTA(WRAPPING, 8, input.aim, 0, TURN - 1, TO_OTHERS, .dropped_bits = 5),

    PLAIN(input.move, -1, 1, TO_OTHERS, GROUP),
    BOOLEAN(air_jump_spent, TO_ALL),
    BOOLEAN(jump_ready, TO_OWNER),
    SERIAL(input.jump.presses, PRESS_CYCLE, TO_OWNER),

    PLAIN(hook.state, 0, HOOK_ON_TEE, TO_ALL, GROUP),
    DELTA(FROM_TEE, 19, hook.tip.x, LOW, HIGH, TO_ALL | TO_CLOSE, .dropped_bits = UNIT_SHIFT),
    DELTA(FROM_TEE, 19, hook.tip.y, LOW, HIGH, TO_ALL | TO_CLOSE, .dropped_bits = UNIT_SHIFT),
    PLAIN(hook.angle, 0, TURN - 1, TO_ALL | TO_CLOSE, .dropped_bits = 5),
    TIMER(COUNTUP, 1, hook.age, TO_ALL),
    PLAYER_ID(hook.target, TO_ALL),
    PLAIN(hook.target_life, 0, SERIAL_CYCLE - 1, TO_ALL),
    DELTA(SMALL, 1, hook.lag, 0, LAG_MAX, TO_OWNER),
    SERIAL(input.hook.presses, PRESS_CYCLE, TO_OWNER),

    TIMER(COUNTDOWN, 3, arms.reload, TO_OWNER, GROUP),
    TIMER(COUNTDOWN, 5, arms.refill, TO_OWNER),
    SERIAL(arms.shots, SERIAL_CYCLE, TO_OWNER),
    BOOLEAN(arms.trigger, TO_OWNER),
    SERIAL(input.fire.presses, PRESS_CYCLE, TO_OWNER),
    AMMO(WEAPON_PISTOL),
    AMMO(WEAPON_SHOTGUN),
    AMMO(WEAPON_GRENADE),
    AMMO(WEAPON_LASER),
    AMMO(WEAPON_PULLER),

    PLAIN(state, 0, TEE_DEAD, TO_ALL, GROUP),
    SERIAL(life, SERIAL_CYCLE, TO_ALL),
    PLAIN(arms.in_hand, 0, WEAPON_COUNT - 1, TO_ALL),
    TIMER(COUNTUP, 1, dead_for, TO_ALL),
    TIMER(COUNTDOWN, 3, dash.left, TO_ALL),
    PLAIN(dash.angle, 0, TURN - 1, TO_ALL),
    TIMER(COUNTDOWN, 8, frozen, TO_ALL),
    BOOLEAN(deep_frozen, TO_ALL),
    BOOLEAN(solo, TO_ALL),
    BOOLEAN(spawn_overlap, TO_ALL),
    PLAIN(lap.state, 0, LAP_DONE, TO_ALL),
    TIMER(COUNTUP, 8, lap.clock, TO_ALL),
    DELTA(SMALL, 0, health, 0, 99, TO_OWNER),
    DELTA(SMALL, 0, armor, 0, 99, TO_OWNER),

    PLAIN(arms.wanted, 0, WEAPON_COUNT - 1, TO_OWNER, GROUP),
    PLAIN(arms.before_ninja, 0, WEAPON_COUNT - 1, TO_OWNER),
    PLAIN(arms.owned, 0, (1 << WEAPON_COUNT) - 1, TO_OWNER),
    AMMO(WEAPON_HAMMER),
    AMMO(WEAPON_NINJA),
    SERIAL(input.weapon_presses, PRESS_CYCLE, TO_OWNER),
    TIMER(COUNTDOWN, 10, arms.ninja_left, TO_OWNER),
    PLAIN(dash.speed_before, 0, FAST, TO_OWNER),
    DELTA(SMALL, 5, respawn_wait, 0, MAX_TIMER, TO_OWNER),
    PLAYER_ID(killer, TO_OWNER),
    DELTA(SMALL, 10, fov, RATIO_ONE / 8, 8 * RATIO_ONE, TO_OWNER),
    PLAIN(lap.start_ns, 0, STEP_NS, TO_OWNER),
    PLAIN(lap.runners, 0, MAX_PLAYERS, TO_OWNER),
    PLAIN(lap.passed, 0, (1 << MAX_WAYPOINTS) - 1, TO_OWNER),
    PLAIN(checkpoint, 0, MARK_NUMBERS - 1, TO_OWNER),

    PLAIN(more_air_jumps, 0, MAX_JUMPS, TO_RACE),
    BOOLEAN(wall_jump_spent, TO_RACE),
    SERIAL(turret_shots, SERIAL_CYCLE, TO_RACE),
    PLAIN(dragged_by[0], INT32_MIN, INT32_MAX, TO_RACE),
    PLAIN(dragged_by[1], INT32_MIN, INT32_MAX, TO_RACE),
    PLAIN(abilities.flags, 0, ALL_ABILITIES, TO_RACE, GROUP),
    PLAIN(abilities.no_hit, 0, (1 << WEAPON_COUNT) - 1, TO_RACE),
    PLAIN(abilities.teleport_guns, 0, (1 << WEAPON_COUNT) - 1, TO_RACE),
    DELTA(SMALL, 0, abilities.extra_air_jumps, -1, MAX_JUMPS, TO_RACE),
    PLAIN(hook.exit, 0, MAP_MAX_EXITS, TO_RACE),
    DELTA(SMALL, 8, lap.added, -MAX_TIMER, MAX_TIMER, TO_RACE),
    BOOLEAN(lap.unlocked, TO_RACE),
    TIMER(COUNTDOWN, 6, portal_wait, TO_RACE, GROUP),
    PLAIN(last_portal, 0, MAX_PORTALS - 1, TO_RACE),

    TIMER(COUNTDOWN, 0, alarm, TO_NOBODY),
    BOOLEAN(input.jump.held, TO_NOBODY),
    BOOLEAN(input.hook.held, TO_NOBODY),
    BOOLEAN(input.fire.held, TO_NOBODY),
    PLAIN(input.weapon, 0, WEAPON_COUNT - 1, TO_NOBODY),
    PLAIN(input.lag, 0, LAG_MAX, TO_NOBODY),
    STRUCK(0), STRUCK(1), STRUCK(2), STRUCK(3), STRUCK(4), STRUCK(5), STRUCK(6), STRUCK(7),
};
_Static_assert(sizeof(Tee) == 276, "list every member of Tee");
#undef ENTITY

// Shooter and shot are the identity, which travels beside the fields.
#define ENTITY Projectile
static const Field PROJECTILE[] = {
    PLAIN(weapon, 0, WEAPON_COUNT - 1, TO_ALL, GROUP),
    DELTA(SMALL, 23, origin.x, LOW, HIGH, TO_ALL, .dropped_bits = QUANTISE_SHIFT),
    DELTA(SMALL, 23, origin.y, LOW, HIGH, TO_ALL, .dropped_bits = QUANTISE_SHIFT),
    PLAIN(angle, 0, TURN - 1, TO_ALL),
    TIMER(COUNTUP, 2, age, TO_ALL),
    PLAIN(pellets, 1, (1 << PELLET_COUNT) - 1, TO_ALL, GROUP),
    BOOLEAN(orphan, TO_ALL),
    PLAIN(stage, 0, MAX_STAGES - 1, TO_ALL),
    PLAIN(reach, 0, 4000 * UNIT, TO_ALL),
    DELTA(SMALL, 0, bounces, 0, MAX_BOUNCES + 1, TO_ALL),
    PLAIN(team, 0, TEAM_BLUE, TO_NOBODY),
    DELTA(SMALL, 0, map_rules, 0, MARK_NUMBERS, TO_RACE, GROUP),
    DELTA(SMALL, 4, earlier_age, 0, MAX_TIMER, TO_RACE),
};
_Static_assert(sizeof(Projectile) == 56, "list every member of Projectile");
#undef ENTITY

// Target and serial are the identity.
#define ENTITY TurretShot
static const Field TURRET_SHOT[] = {
    DELTA(SMALL, 24, origin.x, LOW, HIGH, TO_ALL, .dropped_bits = UNIT_SHIFT),
    DELTA(SMALL, 24, origin.y, LOW, HIGH, TO_ALL, .dropped_bits = UNIT_SHIFT),
    PLAIN(angle, 0, TURN - 1, TO_ALL),
    TIMER(COUNTUP, 2, age, TO_ALL),
    BOOLEAN(thaws, TO_ALL),
    BOOLEAN(explodes, TO_ALL),
    PLAIN(stage, 0, MAX_STAGES - 1, TO_ALL),
};
_Static_assert(sizeof(TurretShot) == 28, "list every member of TurretShot");
#undef ENTITY

#define ENTITY Flag
static const Field FLAG[] = {
    DELTA(SMALL, 13, velocity.x, -FAST, FAST, TO_ALL, .dropped_bits = VELOCITY_BLUR),
    DELTA(GRAVITY, 13, velocity.y, -FAST, FAST, TO_ALL, .dropped_bits = VELOCITY_BLUR),
    DELTA(VELOCITY, 16, position.x, LOW, HIGH, TO_ALL, .dropped_bits = QUANTISE_SHIFT),
    DELTA(VELOCITY, 16, position.y, LOW, HIGH, TO_ALL, .dropped_bits = QUANTISE_SHIFT),
    PLAIN(state, 0, FLAG_DROPPED, TO_ALL, GROUP),
    PLAYER_ID(carrier, TO_ALL),
    TIMER(COUNTDOWN, 11, wait, TO_ALL),
};
_Static_assert(sizeof(Flag) == 28, "list every member of Flag");
#undef ENTITY

#define ENTITY Pickup
static const Field PICKUP[] = {
    TIMER(COUNTDOWN, 10, wait, TO_ALL),
};
#undef ENTITY

#define ENTITY SpawnedPickup
static const Field SPAWNED_PICKUP[] = {
    PLAIN(kind, 0, PICKUP_WEAPON, TO_ALL, GROUP),
    PLAIN(weapon, 0, WEAPON_COUNT - 1, TO_ALL),
    PLAIN(x, 0, MAP_MAX_SIDE * TILE_SIZE, TO_ALL),
    PLAIN(y, 0, MAP_MAX_SIDE * TILE_SIZE, TO_ALL),
};
_Static_assert(sizeof(SpawnedPickup) == 16, "list every member of SpawnedPickup");
#undef ENTITY

#define ENTITY Switch
static const Field SWITCH[] = {
    BOOLEAN(off, TO_ALL),
    TIMER(COUNTDOWN, 8, wait, TO_ALL),
};
#undef ENTITY

#define ENTITY Pause
static const Field PAUSE[] = {
    DELTA(SMALL, 2, steps, 0, MAX_PAUSED_STEPS, TO_ALL),
    PLAIN(state, 0, PAUSE_RESUMING, TO_ALL, GROUP),
    PLAIN(cause, 0, PAUSE_BY_MENU, TO_ALL),
    PLAYER_ID(by, TO_ALL),
    TIMER(COUNTDOWN, 8, timer, TO_ALL),
};
_Static_assert(sizeof(Pause) == 20, "list every member of Pause");
#undef ENTITY

#define ENTITY Input
static const Field INPUT[] = {
    PLAIN(move, -1, 1, TO_NOBODY),
    PLAIN(aim, 0, TURN - 1, TO_NOBODY),
    BOOLEAN(jump.held, TO_NOBODY),
    SERIAL(jump.presses, PRESS_CYCLE, TO_NOBODY),
    BOOLEAN(hook.held, TO_NOBODY),
    SERIAL(hook.presses, PRESS_CYCLE, TO_NOBODY),
    BOOLEAN(fire.held, TO_NOBODY),
    SERIAL(fire.presses, PRESS_CYCLE, TO_NOBODY),
    PLAIN(weapon, 0, WEAPON_COUNT - 1, TO_NOBODY),
    SERIAL(weapon_presses, PRESS_CYCLE, TO_NOBODY),
    PLAIN(lag, 0, LAG_MAX, TO_NOBODY),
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
const FieldTable SPAWNED_PICKUP_FIELDS = TABLE(SPAWNED_PICKUP);
const FieldTable SWITCH_FIELDS = TABLE(SWITCH);
const FieldTable TURRET_SHOT_FIELDS = TABLE(TURRET_SHOT);
const FieldTable PAUSE_FIELDS = TABLE(PAUSE);
const FieldTable INPUT_FIELDS = TABLE(INPUT);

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
        // As on the wire, what a race map may add costs nothing where it does not.
        const int32_t value = field_get(&table->fields[i], entity);
        if (table->fields[i].sent_to != TO_RACE && !table->fields[i].hashed_unless_zero) {
            hash = hash_add(hash, (uint32_t)value);
        } else if (value != 0) {
            hash = hash_add(hash, (uint64_t)i << 32 | (uint32_t)value);
        }
    }
    return hash;
}

uint64_t state_hash(const State *state, const Map *map) {
    uint64_t hash = hash_add(state->seed, state->step);
    if (state_has_pause(state)) {
        hash = hash_entity(hash, &PAUSE_FIELDS, 0, &state->pause);
    }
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
    for (int32_t i = 0; i < state->turret_shot_count; i++) {
        const TurretShot *shot = &state->turret_shots[i];
        hash = hash_entity(hash, &TURRET_SHOT_FIELDS, turret_shot_identity(shot), shot);
    }
    FOR_EACH_ID (slot, state->spawned_pickup_ids) {
        hash = hash_entity(hash, &SPAWNED_PICKUP_FIELDS, slot, &state->spawned_pickups[slot]);
    }
    return hash;
}
